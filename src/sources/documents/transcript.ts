// WebVTT and SubRip. A cue is a few words on a screen, so cues are joined until a sentence ends.
import { stripVTControlCharacters } from "node:util";
import { type DocumentText, type Passage, UnreadableDocument } from "./model.js";

const TIME = String.raw`(?:(\d{1,3}):)?(\d{1,2}):(\d{1,2})(?:[.,](\d{1,3}))?`;
const TIMING = new RegExp(String.raw`^\s*${TIME}\s*-->\s*${TIME}`);
const VOICE = /<v(?:\.[^\s>]*)?\s+([^>]+)>/g;
/** Tags, times within a cue, and SubRip's `{\an8}`. */
const MARKUP = /<\/?(?:[biucv]|font|lang|ruby|rt)(?:[.\s][^<>]*)?>|<[\d:.]+>|\{\\[^{}]*\}/gi;
const SENTENCE_END = /[.?!…。？！]["'”’)\]]*$/;
const SPEAKER = /^(?:\p{Lu}[\p{L}.'-]*(?: [\p{L}.'()-]+){0,3}): /u;
const PAUSE_MS = 3000;
const LONGEST_MS = 30_000;

type Cue = Required<Pick<Passage, "text" | "line" | "endLine" | "start_ms" | "end_ms">>;

export async function readTranscript(text: string): Promise<DocumentText> {
  const { decodeHTML } = await import("entities");
  const lines = stripVTControlCharacters(text).replaceAll("\0", "").split("\n");
  const passages: Cue[] = [];
  const damaged: number[] = [];
  let [speaker, lastLine] = ["", ""];
  for (let i = 0; i < lines.length; i++) {
    const timing = TIMING.exec(lines[i] ?? "");
    if (!timing && /^\s*\d.*-->/.test(lines[i] ?? "")) damaged.push(i + 1);
    if (!timing) continue;
    const line = i + 1;
    const spoken: string[] = [];
    while (continues(lines, i + 1)) {
      const plain = decodeHTML((lines[++i] ?? "").replace(VOICE, "$1: ").replace(MARKUP, "")).trim();
      // Rolling captions start with the line that the last cue ended on.
      if (plain && (spoken.length || plain !== lastLine || SENTENCE_END.test(plain))) spoken.push(plain);
      lastLine = plain || lastLine;
    }
    if (!spoken.length) continue;
    const [start_ms, end_ms] = [millisecondsOf(timing.slice(1, 5)), millisecondsOf(timing.slice(5, 9))];
    const cue = { text: spoken.join(" "), line, endLine: i + 1, start_ms, end_ms };
    const ownSpeaker = SPEAKER.exec(cue.text)?.[0] ?? "";
    const last = passages.at(-1);
    if (last && (!ownSpeaker || ownSpeaker === speaker) && runsOn(last, cue))
      Object.assign(last, { text: `${last.text} ${cue.text.slice(ownSpeaker.length)}`, endLine: cue.endLine, end_ms });
    else passages.push(cue);
    speaker = ownSpeaker || speaker;
  }
  if (!passages.length)
    throw new UnreadableDocument("a transcript with no cues, such as `00:00:01.000 --> 00:00:04.000`");
  const problem = `the times at line ${damaged[0]} cannot be read, so ${damaged.length} of its cues were left out`;
  return { passages, ...(damaged.length > 0 && { problem }) };
}

/** A cue ends at an empty line, or where that is missing, at the next cue or its number. */
function continues(lines: readonly string[], i: number): boolean {
  const line = lines[i] ?? "";
  if (!line.trim()) return line !== "" && TIMING.test(lines[i - 1] ?? "");
  return !TIMING.test(line) && !(/^\s*\d+\s*$/.test(line) && TIMING.test(lines[i + 1] ?? ""));
}

function runsOn(last: Cue, next: Cue): boolean {
  const isNear = next.start_ms >= last.start_ms && next.start_ms - last.end_ms <= PAUSE_MS;
  return isNear && !SENTENCE_END.test(last.text) && next.end_ms - last.start_ms <= LONGEST_MS;
}

function millisecondsOf([hours = "0", minutes, seconds, fraction = ""]: (string | undefined)[]): number {
  return ((Number(hours) * 60 + Number(minutes)) * 60 + Number(seconds)) * 1000 + Number(fraction.padEnd(3, "0"));
}
