import { existsSync, renameSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { runCli } from "../../support/cli.js";
import { scratchFolder, writeFiles } from "../../support/files.js";

const repository = () =>
  writeFiles(join(scratchFolder(), "shop"), {
    ".git/HEAD": "",
    "src/till.py": "def checkout():\n    round_up()\n\ndef round_up():\n    return quokka\n",
    ".env": "A=1",
  });

describe("graph-retriever extract", () => {
  it("needs no flags anywhere in a repository, suggests a question, and makes bodies searchable", async () => {
    const root = repository();
    const { status, stdout } = await runCli(["extract"], { cwd: join(root, "src") });
    expect(status).toBe(0);
    expect(stdout).toContain("Skipped 1 secret");
    expect(stdout.trimEnd()).toMatch(/graph-retriever retrieve "What calls round_up\?"$/);
    const [hit] = (await runCli(["search", "quokka", "--json"], { cwd: root })).json().results;
    expect(hit.location).toMatchObject({ path: "src/till.py", line: 4 });
  });

  it("keeps the repo's name in a clone of another name", async () => {
    const root = repository();
    await runCli(["extract"], { cwd: root });
    renameSync(root, `${root}-2`);
    expect((await runCli(["extract", "--json"], { cwd: `${root}-2` })).json().repo).toBe("shop");
  });

  it("writes only under a name that the other commands find, and has a question for plain files too", async () => {
    const cwd = writeFiles(join(scratchFolder(), "_site"), { "notes.txt": "Feed the quokka." });
    const { repo, question } = (await runCli(["extract", ".", "--json"], { cwd })).json();
    expect([repo, question]).toEqual(["site", "Where is notes.txt?"]);
    expect((await runCli(["retrieve", question, "--json"], { cwd })).json().answer[0].title).toBe("notes.txt");
    for (const name of ["_site", "all"])
      expect((await runCli(["extract", ".", "--repo", name], { cwd })).status).toBe(2);
  });

  it("lists skips on request, and names the flags that the next command needs", async () => {
    const [root, cwd] = [repository(), scratchFolder()];
    const { stdout } = await runCli(["extract", root, "--workspace", "w", "--repo", "books", "--list-skipped"], {
      cwd,
    });
    expect(stdout).toMatch(/secret +\.env/);
    expect(stdout).toMatch(/--workspace w --source \S+shop/);
    expect(existsSync(join(cwd, "w/lineage/books/nodes.jsonl"))).toBe(true);
  });

  it("exits 2 for a folder that is not there", async () => {
    const { status, stderr } = await runCli(["extract", "nowhere"], { cwd: scratchFolder() });
    expect([status, stderr]).toEqual([2, expect.stringContaining("is not a folder")]);
  });
});
