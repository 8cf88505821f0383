const NOT_QUEUED = -1;

/** What a queue knows of an entry. It is apart from the entry, whose many classes would make each comparison slow. */
class Standing {
  key = 0;
  ticket = 0;
  place = NOT_QUEUED;

  constructor(readonly entry: QueueEntry) {}
}

/** It knows its place, so that it can be removed from the middle. */
export class QueueEntry {
  readonly standing = new Standing(this);

  get key(): number {
    return this.standing.key;
  }

  /** Among equal keys, the smaller ticket goes first. */
  get ticket(): number {
    return this.standing.ticket;
  }

  get isQueued(): boolean {
    return this.standing.place !== NOT_QUEUED;
  }
}

function isBefore(a: Standing, b: Standing): boolean {
  return a.key < b.key || (a.key === b.key && a.ticket < b.ticket);
}

/** For sorting. */
export function byStanding(a: QueueEntry, b: QueueEntry): number {
  return isBefore(a.standing, b.standing) ? -1 : 1;
}

/** A binary heap: the smallest key first, and among equals the one that joined first. */
export class PriorityQueue<Entry extends QueueEntry> {
  first: Entry | undefined = undefined;
  /** Infinity if it is empty. */
  firstKey = Infinity;
  private readonly heap: Standing[] = [];
  private tickets = 0;

  /** A number that is above those of all entries so far, and below those of all later ones. */
  nextTicket(): number {
    return this.tickets++;
  }

  /** Puts the entry there, wherever it stood before. Without a ticket, that is behind all others with this key. */
  place({ standing }: Entry, key: number, ticket = this.tickets++): void {
    standing.key = key;
    standing.ticket = ticket;
    this.settle(standing, standing.place === NOT_QUEUED ? this.heap.push(standing) - 1 : standing.place);
  }

  remove({ standing }: Entry): void {
    const { place } = standing;
    if (place === NOT_QUEUED) return;
    standing.place = NOT_QUEUED;
    const last = this.heap.pop();
    if (last && last !== standing) this.settle(last, place);
    else if (place === 0) {
      this.first = undefined;
      this.firstKey = Infinity;
    }
  }

  inOrder(): Entry[] {
    return this.heap.map(({ entry }) => entry as Entry).sort(byStanding);
  }

  private settle(standing: Standing, start: number): void {
    const { heap } = this;
    let place = start;
    while (place > 0 && isBefore(standing, heap[(place - 1) >> 1])) {
      const parent = (place - 1) >> 1;
      (heap[place] = heap[parent]).place = place;
      place = parent;
    }
    for (let child = 2 * start + 1; place >= start && child < heap.length; child = 2 * place + 1) {
      if (child + 1 < heap.length && isBefore(heap[child + 1], heap[child])) child++;
      if (!isBefore(heap[child], standing)) break;
      (heap[place] = heap[child]).place = place;
      place = child;
    }
    heap[place] = standing;
    standing.place = place;
    if (place > 0 && start > 0) return;
    this.first = heap[0].entry as Entry;
    this.firstKey = heap[0].key;
  }
}
