// Git repositories whose commits have messages and dates.
import { onTestFinished } from "vitest";
import { History } from "../../src/index/history/history.js";
import { commit, git } from "./checkouts.js";
import { scratchFolder } from "./files.js";

export function emptyRepository(folder = scratchFolder()) {
  git(folder, "init", "-q", "-b", "main");
  return folder;
}

/** Writes the files, commits everything, and returns the sha. */
export function commitAs(folder, message, files = {}, date = "2024-03-01T10:00:00+00:00") {
  return commit(folder, files, ["--allow-empty-message", `--date=${date}`, "-m", message]);
}

export async function historyOf(root) {
  const history = new History();
  onTestFinished(() => history.close());
  await history.refresh(root);
  return history;
}
