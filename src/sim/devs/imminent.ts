import { type Phase, PHASE_COUNT } from "./clock";

function lowestBit(word: number): number {
  return 31 - Math.clz32(word & -word);
}

/** With a buffer of its own it never moves, so the host can compile its address in. */
const byPhase = () => new Int32Array(new ArrayBuffer(PHASE_COUNT * Int32Array.BYTES_PER_ELEMENT));

/** The ranks that are due in this instant, by phase. It finds a phase's least fast: one bit a rank, and one summary bit for every 32. */
export class Imminent {
  size = 0;
  /** By phase. */
  readonly sizes = byPhase();
  /** By phase: none of its words before this one has a bit set. */
  private readonly firstWords = byPhase();
  private readonly wordsPerPhase: number;
  private readonly words: Int32Array;
  private readonly summary: Int32Array;

  constructor(capacity: number) {
    const groupsPerPhase = (capacity >> 10) + 1;
    this.wordsPerPhase = 32 * groupsPerPhase;
    this.words = new Int32Array(PHASE_COUNT * this.wordsPerPhase);
    this.summary = new Int32Array(PHASE_COUNT * groupsPerPhase);
  }

  /** `rank` must not be a member. */
  add(phase: Phase, rank: number): void {
    const { words, firstWords } = this;
    const word = phase * this.wordsPerPhase + (rank >> 5);
    this.size++;
    if (this.sizes[phase]++ === 0 || word < firstWords[phase]) firstWords[phase] = word;
    if (words[word] === 0) this.summary[word >> 5] |= 1 << word;
    words[word] |= 1 << rank;
  }

  /** `rank` must be a member. */
  delete(phase: Phase, rank: number): void {
    const word = phase * this.wordsPerPhase + (rank >> 5);
    this.size--;
    this.sizes[phase]--;
    if ((this.words[word] &= ~(1 << rank)) === 0) this.summary[word >> 5] &= ~(1 << word);
  }

  /** The phase must have a member. */
  takeLeast(phase: Phase): number {
    if (this.words[this.firstWords[phase]] === 0) this.findFirstWord(phase);
    const word = this.firstWords[phase];
    const rank = ((word - phase * this.wordsPerPhase) << 5) | lowestBit(this.words[word]);
    this.delete(phase, rank);
    return rank;
  }

  private findFirstWord(phase: Phase): void {
    let group = this.firstWords[phase] >> 5;
    while (this.summary[group] === 0) group++;
    this.firstWords[phase] = (group << 5) | lowestBit(this.summary[group]);
  }
}
