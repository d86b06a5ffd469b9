import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { choiceFile, hasEmbeddings } from "../../../../src/index/search/semantic/choice.js";
import { buildEmbeddings, embeddingStatus, openSemanticIndex } from "../../../../src/index/search/semantic/index.js";
import { writeFiles } from "../../../support/files.js";
import { ask, isolateEachTest } from "./harness.js";
import { tinyModel, tinyModelFiles, units } from "./tiny-model.js";

isolateEachTest();

async function built(texts, model = tinyModel()) {
  const corpus = { key: "shop", texts: units(texts) };
  await buildEmbeddings({ ...corpus, model });
  return corpus;
}

describe("similarities", () => {
  test("are cosines, in the order of the texts", async () => {
    const corpus = await built(["late parcel", "refund", "refund the bill", "", "refund"]);
    expect(await ask(corpus, "reimburse me")).toEqual([0, 1, 0.71, 0, 1]);
    expect(await ask(corpus, "")).toEqual([0, 0, 0, 0, 0]);
  });

  test("are NaN where a text is pending, and no text is read", async () => {
    await built(["refund"]);
    const read = [];
    const corpus = { key: "shop", texts: units(["repay", "refund"], read) };
    expect(await ask(corpus, "refund")).toEqual([Number.NaN, 1]);
    expect(embeddingStatus(corpus)).toMatchObject({ eligible: 2, embedded: 1, pending: 1 });
    expect(read).toEqual([]);
  });

  test("read identifiers as words", async () => {
    const corpus = await built(["issueRefundNow", "MAX_REFUND", "HTTPRefund", "v2Refund"]);
    expect(await ask(corpus, "`canRepay`")).toEqual([1, 1, 1, 1]);
  });

  test("can be asked at once, repeat, and finish before a close", async () => {
    const index = await openSemanticIndex(await built(["refund", "parcel"]));
    const asked = Promise.all(["repay", "package", "repay"].map((query) => index.similarities(query)));
    await Promise.all([index.close(), index.close()]);
    expect((await asked).map((cosines) => [...cosines].join())).toEqual(["1,0", "0,1", "1,0"]);
    await expect(index.similarities("bill")).rejects.toThrow(/closed/);
  });
});

describe("a model's own settings", () => {
  test("a long text is cut to the window, and keeps its closing mark", async () => {
    const model = tinyModel({ closing: 1 }, { "sentence_bert_config.json": '{"max_seq_length": 4}' });
    const corpus = await built([`refund parcel ${"bill ".repeat(100_000)}`], model);
    expect(await ask(corpus, "refund parcel")).toEqual([1]);
  });

  test("pooling takes one token when the model says so", async () => {
    const pooled = (mode) => tinyModel({ closing: 1 }, { "1_Pooling/config.json": `{"pooling_mode_${mode}": true}` });
    expect(await ask(await built(["refund"], pooled("mean_tokens")), "parcel")).toEqual([0.5]);
    expect(await ask(await built(["refund"], pooled("lasttoken")), "parcel")).toEqual([1]);
    expect(await ask(await built(["refund"], pooled("cls_token")), "parcel")).toEqual([0]);
  });

  test("pooling may be named, and one that is not known is refused", async () => {
    const pooled = (mode) => tinyModel({ closing: 1 }, { "1_Pooling/config.json": `{"pooling_mode": ${mode}}` });
    expect(await ask(await built(["refund"], pooled('"cls"')), "parcel")).toEqual([0]);
    expect(await ask(await built(["refund"], pooled('["lasttoken"]')), "parcel")).toEqual([1]);
    expect(await ask(await built(["refund refund refund parcel"], pooled('"max"')), "parcel refund")).toEqual([1]);
    await expect(built(["refund"], pooled('"weightedmean"'))).rejects.toThrow("asks for weightedmean pooling");
  });

  test("queries and documents get their prompts, from a file with a byte order mark", async () => {
    const prompts = `\uFEFF${JSON.stringify({ prompts: { query: "parcel: ", document: "refund: " } })}`;
    const corpus = await built(["parcel"], tinyModel({}, { "config_sentence_transformers.json": prompts }));
    expect(await ask(corpus, "refund")).toEqual([1]);
  });
});

describe("an index that cannot open gives the reason and the remedy", () => {
  const reasonFor = async (corpus) => {
    const { unavailable } = await openSemanticIndex(corpus);
    expect(unavailable).toContain("build --embeddings");
    return unavailable;
  };

  test("nothing was built", async () => {
    const corpus = { key: "shop", texts: units(["refund"]) };
    expect(hasEmbeddings("shop")).toBe(false);
    expect(embeddingStatus(corpus)).toMatchObject({ model: null, eligible: 1, embedded: 0, pending: 1 });
    expect(await reasonFor(corpus)).toMatch(/No embeddings/);
  });

  test("every text has changed", async () => {
    await built(["refund"]);
    expect(await reasonFor({ key: "shop", texts: units(["parcel"]) })).toMatch(/None of the current text/);
  });

  test("the model was replaced, or removed", async () => {
    const model = tinyModel();
    const corpus = await built(["refund"], model);
    writeFiles(model, tinyModelFiles({ closing: 1 }));
    expect(await reasonFor(corpus)).toMatch(/has changed/);
    rmSync(join(model, "tokenizer.json"));
    expect(await reasonFor(corpus)).toMatch(/missing or damaged/);
  });

  test.each(["", "null", '{"version": 2, "model": "a/b", "fingerprint": "c"}'])("the choice is %j", async (text) => {
    const corpus = await built(["refund"]);
    writeFileSync(choiceFile("shop"), text);
    expect(await reasonFor(corpus)).toMatch(/damaged, or from another version/);
  });
});
