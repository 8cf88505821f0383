function lowestBit(word: number): number {
  return 31 - Math.clz32(word & -word);
}

/** A set of ranks that finds its least member fast: one bit a rank, and one summary bit for every 32. */
export class RankSet {
  size = 0;
  private readonly words: Int32Array;
  private readonly summary: Int32Array;
  /** No word before this one has a bit set. */
  private firstWord = 0;

  constructor(capacity: number) {
    this.words = new Int32Array((capacity >> 5) + 1);
    this.summary = new Int32Array((capacity >> 10) + 1);
  }

  /** `rank` must not be a member. */
  add(rank: number): void {
    const word = rank >> 5;
    if (this.size++ === 0 || word < this.firstWord) this.firstWord = word;
    if (this.words[word] === 0) this.summary[word >> 5] |= 1 << word;
    this.words[word] |= 1 << rank;
  }

  /** `rank` must be a member. */
  delete(rank: number): void {
    const word = rank >> 5;
    this.size--;
    if ((this.words[word] &= ~(1 << rank)) === 0) this.summary[word >> 5] &= ~(1 << word);
  }

  /** The set must not be empty. */
  takeLeast(): number {
    if (this.words[this.firstWord] === 0) this.findFirstWord();
    const rank = (this.firstWord << 5) | lowestBit(this.words[this.firstWord]);
    this.delete(rank);
    return rank;
  }

  private findFirstWord(): void {
    let group = this.firstWord >> 5;
    while (this.summary[group] === 0) group++;
    this.firstWord = (group << 5) | lowestBit(this.summary[group]);
  }
}
