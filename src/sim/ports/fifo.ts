/** Unlike a new list or `length = 0`, this keeps the list's room, so filling it again allocates nothing. */
export function emptyOut(list: unknown[]): void {
  while (list.length > 0) list.pop();
}

/** First in, first out, in constant time however long it grows: an overloaded task queues jobs without limit. */
export class Fifo<Item> {
  length = 0;
  /** A ring, whose size is 0 or a power of two. */
  private ring: (Item | undefined)[] = [];
  private head = 0;

  push(item: Item): void {
    if (this.length === this.ring.length) this.refill(this.toArray(), Math.max(2, 2 * this.length));
    this.ring[(this.head + this.length++) & (this.ring.length - 1)] = item;
  }

  shift(): Item | undefined {
    if (this.length === 0) return undefined;
    const { ring, head } = this;
    const item = ring[head];
    ring[head] = undefined;
    this.head = (head + 1) & (ring.length - 1);
    this.length--;
    return item;
  }

  remove(isRemoved: (item: Item) => boolean): void {
    this.refill(
      this.toArray().filter((item) => !isRemoved(item)),
      this.ring.length,
    );
  }

  toArray(): Item[] {
    const { ring, head, length } = this;
    return [...ring.slice(head, head + length), ...ring.slice(0, Math.max(0, head + length - ring.length))] as Item[];
  }

  private refill(items: (Item | undefined)[], size: number): void {
    this.length = items.length;
    this.head = 0;
    while (items.length < size) items.push(undefined);
    this.ring = items;
  }
}
