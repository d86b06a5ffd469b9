// Cuts OTLP JSON into its spans as the text comes, so that neither a file nor a line has to fit in memory.
// It reads one document, a list of them, or one on each line, as the Collector's file exporter writes.

export interface RawSpan {
  span: Record<string, unknown>;
  resource: Record<string, unknown>;
  line: number;
}

const [QUOTE, BACKSLASH, LINE_FEED] = [34, 92, 10];
const [OPEN_BRACE, CLOSE_BRACE, OPEN_BRACKET, CLOSE_BRACKET] = [123, 125, 91, 93];
const LONGEST_SPAN = 2 ** 22;
const LONGEST_KEY = 20;
const DEEPEST = 200;
/** Spans that come before their resource wait for it, up to this many. */
const MOST_WAITING = 10_000;
/** At the start of a line, it begins a document whatever the last one left open. */
const DOCUMENT_START = /\{"(?:resource_?(?:spans|logs|metrics)|batches)"/iy;
const LOOKAHEAD = 24;

export function isOtlp(head: string): boolean {
  return /"(?:resource_?(?:spans|logs|metrics)|batches)"\s*:\s*\[/i.test(head);
}

export class SpanScanner {
  /** How many lines have something that is not JSON, and the first of them. */
  readonly damage: { count: number; first: number } = { count: 0, first: 0 };
  private damagedLine = 0;
  private line = 1;
  /** The key under which each open object or list stands. */
  private readonly open: string[] = [];
  /** The last string, which is the key of any object or list that opens next. */
  private key = "";
  private inString = false;
  private escaped = false;
  /** The span or resource whose text is being collected. */
  private capture: { isSpan: boolean; depth: number; line: number; text: string } | undefined;
  private resource: RawSpan["resource"] | undefined;
  private waiting: Omit<RawSpan, "resource">[] = [];
  /** The end of the last chunk, kept back so that `DOCUMENT_START` is never cut in two. */
  private unscanned = "";

  constructor(private readonly onSpan: (span: RawSpan) => void) {}

  write(chunk: string): void {
    const text = this.unscanned + chunk;
    const end = Math.max(0, text.length - LOOKAHEAD);
    this.unscanned = text.slice(end);
    this.scan(text, end);
  }

  end(): void {
    this.scan(this.unscanned, this.unscanned.length);
    this.endDocument();
  }

  private scan(text: string, end: number): void {
    const { open } = this;
    let from = 0;
    for (let i = 0; i < end; i++) {
      const code = text.charCodeAt(i);
      if (code === LINE_FEED) {
        DOCUMENT_START.lastIndex = i + 1;
        if (this.inString || (open.length > 1 && DOCUMENT_START.test(text))) this.endDocument();
        this.line++;
      } else if (this.inString) {
        if (this.escaped) this.escaped = false;
        else if (code === BACKSLASH) this.escaped = true;
        else if (code === QUOTE) this.inString = false;
        else if (!this.capture && this.key.length < LONGEST_KEY) this.key += text[i];
      } else if (code === QUOTE) [this.inString, this.key] = [true, ""];
      else if (code === OPEN_BRACE || code === OPEN_BRACKET) {
        const isSpan = open.at(-1) === "spans";
        if (!this.capture && code === OPEN_BRACE && (isSpan || this.key === "resource")) {
          this.capture = { isSpan, depth: open.length, line: this.line, text: "" };
          from = i;
        }
        if (open.push(this.key) > DEEPEST) this.endDocument();
        this.key = "";
      } else if (code === CLOSE_BRACE || code === CLOSE_BRACKET) {
        open.pop();
        this.key = "";
        if (this.capture?.depth === open.length) this.endCapture(this.capture, text.slice(from, i + 1));
        else if (!this.capture && /^(?:resource_?spans|batches)$/i.test(open.at(-1) ?? "")) this.endResource();
      }
    }
    if (this.capture && this.capture.text.length < LONGEST_SPAN) this.capture.text += text.slice(from, end);
  }

  private endCapture({ isSpan, line, text }: NonNullable<SpanScanner["capture"]>, rest: string): void {
    this.capture = undefined;
    let value: Record<string, unknown>;
    try {
      value = JSON.parse(text + rest);
    } catch {
      this.noteDamage();
      return;
    }
    if (isSpan) this.waiting.push({ span: value, line });
    else this.resource = value;
    if (this.resource || this.waiting.length > MOST_WAITING) this.flush();
  }

  private flush(): void {
    for (const span of this.waiting) this.onSpan({ ...span, resource: this.resource ?? {} });
    this.waiting = [];
  }

  private endResource(): void {
    this.flush();
    this.resource = undefined;
  }

  /** What is still open was cut short. */
  private endDocument(): void {
    if (this.open.length || this.inString) this.noteDamage();
    this.endResource();
    this.open.length = 0;
    [this.capture, this.inString, this.escaped] = [undefined, false, false];
  }

  private noteDamage(): void {
    if (this.damagedLine !== this.line) this.damage.count++;
    this.damagedLine = this.line;
    this.damage.first ||= this.line;
  }
}
