const CHUNK_BITS = 14;
const CHUNK_SIZE = 1 << CHUNK_BITS;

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
    const chunk = this.length >> CHUNK_BITS;
    const offset = this.length & (CHUNK_SIZE - 1);
    if (offset === 0) this.chunks.push(new Float64Array(chunk === 0 ? 8 : CHUNK_SIZE));
    else if (offset === this.chunks[chunk].length) {
      const larger = new Float64Array(2 * offset);
      larger.set(this.chunks[chunk]);
      this.chunks[chunk] = larger;
    }
    this.chunks[chunk][offset] = value;
    this.length++;
  }

  /** Takes one column out of rows that are `stride` numbers long. */
  pushEvery(rows: Float64Array, first: number, stride: number): void {
    for (let index = first; index < rows.length;) {
      // That makes room, which the rest of the chunk then needs no test for.
      this.push(rows[index]);
      const chunk = this.chunks[this.chunks.length - 1];
      const start = ((this.length - 1) & (CHUNK_SIZE - 1)) + 1;
      let offset = start;
      for (index += stride; index < rows.length && offset < chunk.length; index += stride)
        chunk[offset++] = rows[index];
      this.length += offset - start;
    }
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
