// Real git repositories, and small graphs, to ask about changes.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { openRetriever } from "../../src/index.js";
import { extract } from "../../src/sources/code/extract.js";
import { scratchFolder, writeFiles } from "./files.js";

const SETTINGS = [
  "user.name=test",
  "user.email=test@example.invalid",
  "commit.gpgsign=false",
  "core.autocrlf=false",
  // These two each save a process for every commit.
  "core.abbrev=40",
  "maintenance.auto=false",
];

export function git(folder, ...args) {
  const settings = SETTINGS.flatMap((setting) => ["-c", setting]);
  return execFileSync("git", ["-C", folder, ...settings, ...args], { encoding: "utf8", stdio: "pipe" }).trim();
}

/** Writes the files, commits everything, and returns the commit. */
export function commit(folder, files = {}, flags = ["-m", "change"]) {
  writeFiles(folder, files);
  git(folder, "add", "-A");
  return /\b([\da-f]{40})\]/.exec(git(folder, "commit", "--allow-empty", ...flags))[1];
}

export function repository(folder, files) {
  writeFiles(folder, files);
  git(folder, "init", "-q", "-b", "main");
  return commit(folder);
}

/** A workspace with one extracted git repository for each entry. */
export async function extractedWorkspace(repos) {
  const workspace = scratchFolder();
  const commits = {};
  for (const [repo, files] of Object.entries(repos)) {
    commits[repo] = repository(join(workspace, repo), files);
    await extract({ dir: join(workspace, repo), workspace, repo });
  }
  return { workspace, commits };
}

/** A retriever that is closed when the test ends. */
export async function open(workspace, options = {}) {
  const retriever = await openRetriever({ workspace, ...options });
  onTestFinished(() => retriever.close());
  return retriever;
}

export const titles = (rows) => rows.map(({ title }) => title);

const java = (name, body) => [`src/main/java/zoo/${name}.java`, `package zoo;\n\n${body.join("\n")}\n`];

/** A service behind an interface, with a controller, a contract, a test, a client and a guide. */
export const ZOO = {
  ...Object.fromEntries([
    java("Feeding", ["public interface Feeding {", "  int portion(String animal);", "  void restock();", "}"]),
    java("KeeperFeeding", [
      "public class KeeperFeeding implements Feeding {",
      "  public int portion(String animal) {",
      "    return animal.length();",
      "  }",
      "  public void restock() {",
      "  }",
      "}",
    ]),
    java("RobotFeeding", [
      "public class RobotFeeding implements Feeding {",
      `  @Value("\${robot.scoop-size}")`,
      "  private int scoop;",
      "  public int portion(String animal) {",
      "    return scoop;",
      "  }",
      "  public void restock() {",
      "  }",
      "}",
    ]),
    java("MealController", [
      "@RestController",
      "public class MealController {",
      "  private Feeding feeding;",
      "  public int getPortion(String animal) {",
      "    return feeding.portion(animal);",
      "  }",
      "  public void orderStock() {",
      "    feeding.restock();",
      "  }",
      "}",
    ]),
  ]),
  "src/test/java/zoo/KeeperFeedingTest.java":
    "package zoo;\nclass KeeperFeedingTest {\n  @Test\n  void weighs() {\n" +
    '    new KeeperFeeding().portion("emu");\n  }\n}\n',
  "src/main/resources/application.yml": "robot:\n  scoop-size: 3\n",
  "spec/openapi.yaml": [
    "openapi: 3.0.0",
    "paths:",
    "  /meals/{animal}:",
    "    get:",
    "      operationId: getPortion",
    "      tags: [meal]",
    "  /stock:",
    "    post:",
    "      operationId: orderStock",
    "      tags: [meal]",
    "    delete:",
    "      operationId: dropStock",
    "      tags: [meal]",
    "",
  ].join("\n"),
  "web/meals.ts": "export function showMeal(api) {\n  return api.getPortion('emu');\n}\n",
  "docs/guide.md": "# Guide\n\nSee [the keeper](../src/main/java/zoo/KeeperFeeding.java).\n",
  "docs/history.md": "# History\n\nKeeperFeeding came first, and NightShift is planned.\n",
  ".github/CODEOWNERS": "* @zoo/all\n/src/main/ @zoo/backend @zoo/vets # both\n",
  "logo.png": "\0",
};
