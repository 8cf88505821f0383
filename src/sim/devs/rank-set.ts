function lowestBit(word: number): number {
  return 31 - Math.clz32(word & -word);
}

/** A set of ranks that finds its least member fast: one bit a rank, and one summary bit for every 32. */
export class RankSet {
  size = 0;
  private readonly words: Int32Array;
  private readonly summary: Int32Array;
  /** No summary word before this one has a bit set. */
  private scanFrom = 0;

  constructor(capacity: number) {
    this.words = new Int32Array((capacity >> 5) + 1);
    this.summary = new Int32Array((capacity >> 10) + 1);
  }

  /** `rank` must not be a member. */
  add(rank: number): void {
    const group = rank >> 10;
    if (this.size++ === 0 || group < this.scanFrom) this.scanFrom = group;
    this.words[rank >> 5] |= 1 << rank;
    this.summary[group] |= 1 << (rank >> 5);
  }

  /** `rank` must be a member. */
  delete(rank: number): void {
    this.size--;
    if ((this.words[rank >> 5] &= ~(1 << rank)) === 0) this.summary[rank >> 10] &= ~(1 << (rank >> 5));
  }

  /** The set must not be empty. */
  least(): number {
    while (this.summary[this.scanFrom] === 0) this.scanFrom++;
    const word = (this.scanFrom << 5) | lowestBit(this.summary[this.scanFrom]);
    return (word << 5) | lowestBit(this.words[word]);
  }
}
