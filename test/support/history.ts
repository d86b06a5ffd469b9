// Git repositories whose commits have messages and dates.
import { onTestFinished } from "vitest";
import { History } from "../../src/index/history/history.js";
import { git } from "./checkouts.js";
import { scratchFolder, writeFiles } from "./files.js";

export function emptyRepository(folder = scratchFolder()) {
  git(folder, "init", "-q", "-b", "main");
  return folder;
}

/** Writes the files, commits everything, and returns the sha. */
export function commitAs(folder, message, files = {}, date = "2024-03-01T10:00:00+00:00") {
  writeFiles(folder, files);
  git(folder, "add", "-A");
  git(folder, "commit", "-q", "--allow-empty", "--allow-empty-message", `--date=${date}`, "-m", message);
  return git(folder, "rev-parse", "HEAD");
}

export async function historyOf(root) {
  const history = new History();
  onTestFinished(() => history.close());
  await history.refresh(root);
  return history;
}
