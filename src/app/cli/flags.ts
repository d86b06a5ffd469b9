// The flags that several commands have, and the parsers of their values.
import { InvalidArgumentError, Option } from "commander";

export function wholeNumber(least: number): (text: string) => number {
  return (text) => {
    if (!/^\d+$/.test(text) || Number(text) < least)
      throw new InvalidArgumentError(`Give a whole number, ${least} or more.`);
    return Number(text);
  };
}

export function repeated(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function revisionOption(): Option {
  return new Option("--revision <sha>", "fail unless the graph was indexed at this commit");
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
    wholeNumber(1),
  );
}
