// All output passes through here, so that no text from a file can move the cursor or change a colour.
import { characterStart } from "../../base/text/passages.js";

/** The codes that turn each style on and off. `util.styleText` is missing before Node 20.12. */
const STYLES = { bold: [1, 22], dim: [2, 22], red: [31, 39], green: [32, 39], yellow: [33, 39], cyan: [36, 39] };
/** Control characters but tab and line end, and the marks that reorder text. */
const UNSAFE = /[^\P{Cc}\t\n]|[\u202a-\u202e\u2066-\u2069]/gu;
/** Stands for our own escape character until printing. It is drawn at random, so no file can hold it. */
const MARK = `\ufdd0${Math.random().toString(36).slice(2)}`;
const MARKED = new RegExp(`${MARK}\\[(\\d+)m`, "g");
const PROGRESS_DELAY_MS = 400;
const PROGRESS_EVERY_MS = 100;

export function paint(style: keyof typeof STYLES, text: string): string {
  const [on, off] = STYLES[style];
  return `${MARK}[${on}m${text}${MARK}[${off}m`;
}

const takesEscapes = (stream: NodeJS.WriteStream): boolean => stream.isTTY && process.env.TERM !== "dumb";

function write(stream: NodeJS.WriteStream, text: string): void {
  const safe = text.replaceAll("\r\n", "\n").replace(UNSAFE, "\ufffd");
  stream.write(safe.replace(MARKED, takesEscapes(stream) && !process.env.NO_COLOR ? "\x1b[$1m" : ""));
}

export function printLines(lines: readonly string[]): void {
  write(process.stdout, `${lines.join("\n")}\n`);
}

export function printJson(value: unknown): void {
  const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  process.stdout.write(`${JSON.stringify(value, null, 2).replace(UNSAFE, escaped)}\n`);
}

/** For everything that is not a result. */
export function note(message: string): void {
  write(process.stderr, `${message}\n`);
}

export function warn(message: string): void {
  note(`${paint("yellow", "warning:")} ${message}`);
}

/** One line of at most `width` characters. */
export function oneLine(text: string, width: number = Infinity): string {
  const line = text.replace(/\s+/g, " ").trim();
  return line.length > width ? `${line.slice(0, characterStart(line, Math.floor(width) - 1)).trimEnd()}…` : line;
}

/** The number that opens an entry of a list, aligned right. */
export function listNumber(number: number): string {
  return `${number}.`.padStart(3);
}

export function screenWidth(): number {
  return Math.max(60, Math.min(process.stdout.columns || 120, 160));
}

/** A line on a terminal's stderr that appears only once the work has taken a noticeable time. */
export function progress(label: string): { update: (done: number, total: number) => void; end: () => void } {
  let nextDraw = performance.now() + PROGRESS_DELAY_MS;
  let shown = false;
  return {
    update(done, total): void {
      if (!takesEscapes(process.stderr) || performance.now() < nextDraw) return;
      process.stderr.write(`\r${label} ${done} of ${total}\x1b[K`);
      nextDraw = performance.now() + PROGRESS_EVERY_MS;
      shown = true;
    },
    end(): void {
      if (shown) process.stderr.write("\r\x1b[K");
      shown = false;
    },
  };
}
