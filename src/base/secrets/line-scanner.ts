/** Moves forward through a text, and knows where the line starts and which string is open on it. */
export class LineScanner {
  lineStart = 0;
  /** The quote of the open string, or nothing. */
  quote = "";
  private position = 0;

  constructor(private readonly text: string) {}

  moveTo(index: number): void {
    const { text } = this;
    for (let at = index - 1; at >= this.position; at--) {
      if (text[at] !== "\n") continue;
      this.position = this.lineStart = at + 1;
      this.quote = "";
    }
    for (; this.position < index; this.position++) {
      const char = text.charAt(this.position);
      if (char === "\\" && text[this.position + 1] !== "\n") this.position++;
      else if (char === this.quote) this.quote = "";
      else if (!this.quote && (char === '"' || char === "`" || (char === "'" && !this.isApostrophe())))
        this.quote = char;
    }
  }

  /** As in "don't", or in a Rust lifetime. */
  private isApostrophe(): boolean {
    return /\w\w$|[&<]$|\bI$/.test(this.text.slice(Math.max(0, this.position - 2), this.position));
  }
}
