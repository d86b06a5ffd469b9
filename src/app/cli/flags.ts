// The flags that several commands have, and the parsers of their values.
import { InvalidArgumentError, Option } from "commander";

const DAY_MS = 86_400_000;

export function wholeNumber(least: number, most: number = Infinity): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && least <= Number(text) && Number(text) <= most) return Number(text);
    const range = most === Infinity ? `${least} or more` : `from ${least} to ${most}`;
    throw new InvalidArgumentError(`Give a whole number, ${range}.`);
  };
}

/** The two sides of `name=value`. */
export function pairOf(text: string, example: string): [name: string, value: string] {
  const [, name, value] = /^([^=]+)=(.+)$/s.exec(text) ?? [];
  if (!name || !value) throw new InvalidArgumentError(`Write it as ${example}.`);
  return [name, value];
}

export function repeated(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function revisionOption(): Option {
  return new Option("--revision <sha>", "fail unless the graph was indexed at this commit");
}

export function explainOption(): Option {
  return new Option("--explain", "show each hit's features, and their shares of its score");
}

export function siblingsOption(): Option {
  return new Option("--no-siblings", "stay out of the workspace's other repos");
}

export function excludeOption(): Option {
  return new Option("--exclude <glob>", "leave these source files out (repeatable)").argParser(repeated);
}

export function plannerOption(description: string = "who decides each step"): Option {
  return new Option("--planner <name>", `${description} (default: local)`).choices(["local", "claude"]);
}

export function modelOption(): Option {
  return new Option("--model <id>", "the Claude planner's model");
}

export function modeOption(): Option {
  return new Option("--mode <mode>", "how to search (default: hybrid where embeddings are built)").choices([
    "lexical",
    "semantic",
    "hybrid",
  ]);
}

export function serverViewOption(): Option {
  return new Option("--view <view>", "text is for a model, and json for a program")
    .choices(["json", "text"])
    .default("json");
}

export function callDeadlineOption(): Option {
  return new Option("--deadline-ms <n>", "answer each call within this time (default: 50000)").argParser(
    wholeNumber(1, DAY_MS),
  );
}
