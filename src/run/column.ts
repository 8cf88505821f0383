const CHUNK_BITS = 14;
const CHUNK_SIZE = 1 << CHUNK_BITS;
const LEAST_SIZE = 8;

/** A list of numbers that grows in chunks, so that a long one is never copied and a short one stays small. */
export class Column {
  length = 0;
  private readonly chunks: Float64Array[] = [];

  at(index: number): number {
    return this.chunks[index >> CHUNK_BITS][index & (CHUNK_SIZE - 1)];
  }

  set(index: number, value: number): void {
    this.chunks[index >> CHUNK_BITS][index & (CHUNK_SIZE - 1)] = value;
  }

  push(value: number): void {
    this.roomFor(1)[this.length++ & (CHUNK_SIZE - 1)] = value;
  }

  /** Takes one column out of rows that are `stride` numbers long. */
  pushEvery(rows: Float64Array, first: number, stride: number): void {
    for (let index = first; index < rows.length;) {
      const chunk = this.roomFor(Math.ceil((rows.length - index) / stride));
      const start = this.length & (CHUNK_SIZE - 1);
      let offset = start;
      for (; index < rows.length && offset < chunk.length; index += stride) chunk[offset++] = rows[index];
      this.length += offset - start;
    }
  }

  /** The chunk for the next number, with room for `count` if a chunk can have that. Only the first one starts small. */
  private roomFor(count: number): Float64Array {
    const { chunks, length } = this;
    const place = length >> CHUNK_BITS;
    if (place > 0) return (chunks[place] ??= new Float64Array(CHUNK_SIZE));
    const wanted = Math.min(length + count, CHUNK_SIZE);
    if (length > 0 && wanted <= chunks[0].length) return chunks[0];
    const larger = new Float64Array(Math.max(LEAST_SIZE, 2 ** Math.ceil(Math.log2(wanted))));
    if (length > 0) larger.set(chunks[0]);
    return (chunks[0] = larger);
  }

  /** Keeps an ascending column so. It is quick if the value belongs near the end. */
  insert(value: number): void {
    let index = this.length;
    for (this.push(value); index > 0 && this.at(index - 1) > value; index--) this.set(index, this.at(index - 1));
    this.set(index, value);
  }

  /** In an ascending column: the index of the last number that is at most `value`, or −1. */
  lastAtOrBelow(value: number): number {
    // Not the general search, since each pixel of each track asks.
    let low = 0;
    for (let high = this.length; low < high;) {
      const middle = (low + high) >>> 1;
      if (this.at(middle) <= value) low = middle + 1;
      else high = middle;
    }
    return low - 1;
  }
}
