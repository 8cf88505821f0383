/** First in, first out, in constant time however long it grows: an overloaded task queues jobs without limit. */
export class Fifo<Item> {
  private items: Item[] = [];
  private head = 0;

  get length(): number {
    return this.items.length - this.head;
  }

  push(item: Item): void {
    this.items.push(item);
  }

  remove(isRemoved: (item: Item) => boolean): void {
    this.items = this.toArray().filter((item) => !isRemoved(item));
    this.head = 0;
  }

  toArray(): Item[] {
    return this.items.slice(this.head);
  }

  shift(): Item | undefined {
    if (this.length === 0) return undefined;
    const item = this.items[this.head++];
    if (this.head === this.items.length) this.items.length = this.head = 0;
    else if (2 * this.head >= this.items.length) {
      this.items = this.items.slice(this.head);
      this.head = 0;
    }
    return item;
  }
}
