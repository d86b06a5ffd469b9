// Where text is inverted: on this thread, or beside it while this one reads and writes the nodes.
import { availableParallelism } from "node:os";
import { pacer } from "../../base/pace.js";
import type { Vocabulary } from "../../base/text/vocabulary.js";
import { Thread } from "../../base/thread.js";
import { type InvertedText, TextWriter, type UnitText } from "./text-writer.js";

/** A thread takes about as long to start and warm up as this many characters take to invert. */
const WORTH_A_THREAD = 3_000_000;
const UNITS_PER_MESSAGE = 8;

/** Some more units of the segment at hand. The last request for a segment is answered with its text. */
export interface InvertRequest {
  units: UnitText[];
  isLast: boolean;
}

/** It inverts one segment at a time. */
export class Inverter {
  private thread: Thread<InvertRequest, InvertedText | null> | undefined;
  /** The segment's units are kept until it is done, in case the thread fails. */
  private units: UnitText[] = [];
  private sent = 0;
  private characters = 0;

  /** A thread is started once the text has reached so many characters. */
  constructor(
    private readonly vocabulary: Vocabulary,
    private readonly threadFrom: number = availableParallelism() > 1 ? WORTH_A_THREAD : Infinity,
  ) {}

  add(unit: UnitText): void {
    this.units.push(unit);
    for (const { length } of unit.texts) this.characters += length;
    if (this.characters >= this.threadFrom) this.thread ??= new Thread("#inverter");
    if (this.units.length - this.sent >= UNITS_PER_MESSAGE) void this.send(false);
  }

  async finish(): Promise<InvertedText> {
    const [reply, { units }] = [this.send(true), this];
    [this.units, this.sent] = [[], 0];
    const inverted = await reply;
    if (inverted) return inverted;
    const writer = new TextWriter(this.vocabulary);
    const pace = pacer({});
    for (const [done, unit] of units.entries()) {
      writer.add(unit);
      await pace(done, units.length);
    }
    return writer.finish();
  }

  async close(): Promise<void> {
    await this.thread?.close();
  }

  private send(isLast: boolean): Promise<InvertedText | null | undefined> | undefined {
    if (!this.thread) return undefined;
    const units = this.units.slice(this.sent);
    this.sent = this.units.length;
    return this.thread.ask({ units, isLast });
  }
}
