/** Takes one more byte into a word's hash, which starts at 0. */
export const hashStep = (hash: number, byte: number): number => Math.imul(hash ^ byte, 0x9e3779b1) ^ (hash >>> 15);

function hashOf(bytes: Uint8Array, start: number = 0, end: number = bytes.length): number {
  let hash = 0;
  for (let i = start; i < end; i++) hash = hashStep(hash, bytes[i] as number);
  return hash >>> 0;
}

/** Numbers words in the order of adding. Unlike a Map, it finds one in UTF-8 text without making a string. */
export class WordIds {
  size = 0;
  /** Every word, end to end. Word `w` runs from `starts[w]` to `starts[w + 1]`. */
  private bytes: Buffer = Buffer.alloc(0);
  /** A hash table, at most half full, of each word's id plus one. */
  private slots: Uint32Array = new Uint32Array(64);
  private starts: Uint32Array = new Uint32Array(this.slots.length / 2 + 1);
  /** Room for the word that is being looked for. */
  private sought: Buffer = Buffer.alloc(0);

  word(id: number): string {
    return this.bytes.toString("utf8", this.starts[id], this.starts[id + 1]);
  }

  find(word: string): number | undefined {
    if (this.sought.length < word.length * 3) this.sought = Buffer.alloc(word.length * 6);
    const end = this.sought.write(word);
    return this.findIn(this.sought, 0, end, hashOf(this.sought, 0, end));
  }

  findIn(text: Uint8Array, start: number, end: number, hash: number): number | undefined {
    const { slots, starts, bytes } = this;
    const mask = slots.length - 1;
    for (let slot = (hash >>> 4) & mask; slots[slot]; slot = (slot + 1) & mask) {
      const id = (slots[slot] as number) - 1;
      const shift = (starts[id] as number) - start;
      if (starts[id + 1] !== end + shift) continue;
      let i = start;
      while (i < end && text[i] === bytes[i + shift]) i++;
      if (i === end) return id;
    }
    return undefined;
  }

  /** The word must be new. */
  add(word: string): number {
    const start = this.starts[this.size] as number;
    const room = start + word.length * 3;
    if (room > this.bytes.length) this.bytes = Buffer.concat([this.bytes], room * 2);
    if (this.size + 1 === this.starts.length) this.grow();
    this.starts[this.size + 1] = start + this.bytes.write(word, start);
    this.place(this.size);
    return this.size++;
  }

  private grow(): void {
    this.slots = new Uint32Array(this.slots.length * 2);
    const starts = new Uint32Array(this.slots.length / 2 + 1);
    starts.set(this.starts);
    this.starts = starts;
    for (let id = 0; id < this.size; id++) this.place(id);
  }

  private place(id: number): void {
    const { slots, starts } = this;
    const mask = slots.length - 1;
    let slot = (hashOf(this.bytes, starts[id], starts[id + 1]) >>> 4) & mask;
    while (slots[slot]) slot = (slot + 1) & mask;
    slots[slot] = id + 1;
  }
}
