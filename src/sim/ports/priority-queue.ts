const NOT_QUEUED = -1;

/** An entry's standing, which the queue keeps in the entry itself so that it can be removed from the middle. */
export class QueueEntry {
  key = 0;
  ticket = 0;
  place = NOT_QUEUED;

  get isQueued(): boolean {
    return this.place !== NOT_QUEUED;
  }
}

export function precedes(a: QueueEntry, b: QueueEntry): boolean {
  return a.key < b.key || (a.key === b.key && a.ticket < b.ticket);
}

/** A binary heap: the smallest key first, and among equals the one that joined first. */
export class PriorityQueue<Entry extends QueueEntry> {
  private readonly heap: Entry[] = [];
  private tickets = 0;
  /** Infinity if it is empty. It is kept here, since entries are of so many classes that reading theirs is slow. */
  firstKey = Infinity;

  get first(): Entry | undefined {
    return this.heap.length > 0 ? this.heap[0] : undefined;
  }

  /** A number that is above those of all entries so far, and below those of all later ones. */
  nextTicket(): number {
    return this.tickets++;
  }

  /** Puts the entry behind all others with this key, wherever it stood before. */
  place(entry: Entry, key: number): void {
    entry.key = key;
    entry.ticket = this.nextTicket();
    this.settle(entry, entry.place === NOT_QUEUED ? this.heap.push(entry) - 1 : entry.place);
  }

  /** Puts back an entry that was removed, with the standing that it has. */
  restore(entry: Entry): void {
    this.settle(entry, this.heap.push(entry) - 1);
  }

  remove(entry: Entry): void {
    const { place } = entry;
    if (place === NOT_QUEUED) return;
    entry.place = NOT_QUEUED;
    const last = this.heap.pop();
    if (last && last !== entry) this.settle(last, place);
    else if (place === 0) this.firstKey = Infinity;
  }

  inOrder(): Entry[] {
    return this.heap.toSorted((a, b) => (precedes(a, b) ? -1 : 1));
  }

  private settle(entry: Entry, start: number): void {
    const { heap } = this;
    let place = start;
    while (place > 0 && precedes(entry, heap[(place - 1) >> 1])) {
      const parent = (place - 1) >> 1;
      (heap[place] = heap[parent]).place = place;
      place = parent;
    }
    for (let child = 2 * place + 1; child < heap.length; child = 2 * place + 1) {
      if (child + 1 < heap.length && precedes(heap[child + 1], heap[child])) child++;
      if (!precedes(heap[child], entry)) break;
      (heap[place] = heap[child]).place = place;
      place = child;
    }
    heap[place] = entry;
    entry.place = place;
    if (place === 0 || start === 0) this.firstKey = heap[0].key;
  }
}
