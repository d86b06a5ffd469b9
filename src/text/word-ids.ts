/** A slot is a word's hash, its id, and the start and end of its bytes. A free slot's end is 0. */
const SLOT = { hash: 0, id: 1, start: 2, end: 3, width: 4 } as const;

/** Takes one more byte into a word's hash, which starts at 0. */
export const hashStep = (hash: number, byte: number): number => Math.imul(hash ^ byte, 0x9e3779b1) ^ (hash >>> 15);

/** Numbers words in the order that they are added. Unlike a Map, it finds one in UTF-8 text without making a string. */
export class WordIds {
  private slots: Int32Array = new Int32Array(SLOT.width * 1024);
  /** Every word, end to end. */
  private bytes: Buffer = Buffer.alloc(0);
  private filled = 0;
  private size = 0;

  find(word: string): number | undefined {
    const end = this.stage(word);
    return this.findIn(this.bytes, this.filled, end, this.hashOfStaged(end));
  }

  findIn(text: Uint8Array, start: number, end: number, hash: number): number | undefined {
    const { slots, bytes } = this;
    for (let slot = this.slotAt(hash >>> 4); slots[slot + SLOT.end]; slot = this.slotAt(slot + SLOT.width)) {
      const shift = (slots[slot + SLOT.start] as number) - start;
      if (slots[slot + SLOT.hash] !== hash || slots[slot + SLOT.end] !== end + shift) continue;
      let i = start;
      while (i < end && text[i] === bytes[i + shift]) i++;
      if (i === end) return slots[slot + SLOT.id];
    }
    return undefined;
  }

  /** The word must be new, and not empty. */
  add(word: string): number {
    if (this.size * SLOT.width * 2 > this.slots.length) this.grow();
    const end = this.stage(word);
    this.place(this.hashOfStaged(end), this.size, this.filled, end);
    this.filled = end;
    return this.size++;
  }

  /** Writes a word after the others, and returns where it ends. */
  private stage(word: string): number {
    const room = this.filled + word.length * 3;
    if (room > this.bytes.length) this.bytes = Buffer.concat([this.bytes], room * 2);
    return this.filled + this.bytes.write(word, this.filled);
  }

  private hashOfStaged(end: number): number {
    let hash = 0;
    for (let i = this.filled; i < end; i++) hash = hashStep(hash, this.bytes[i] as number);
    return hash;
  }

  private place(hash: number, id: number, start: number, end: number): void {
    const { slots } = this;
    let slot = this.slotAt(hash >>> 4);
    while (slots[slot + SLOT.end]) slot = this.slotAt(slot + SLOT.width);
    slots[slot + SLOT.hash] = hash;
    slots[slot + SLOT.id] = id;
    slots[slot + SLOT.start] = start;
    slots[slot + SLOT.end] = end;
  }

  private grow(): void {
    const old = this.slots;
    this.slots = new Int32Array(old.length * 4);
    for (let slot = 0; slot < old.length; slot += SLOT.width) {
      const field = (offset: number): number => old[slot + offset] as number;
      if (field(SLOT.end)) this.place(field(SLOT.hash), field(SLOT.id), field(SLOT.start), field(SLOT.end));
    }
  }

  private slotAt(position: number): number {
    return position & (this.slots.length - SLOT.width);
  }
}
