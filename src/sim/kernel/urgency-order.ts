import { byStanding, PriorityQueue, QueueEntry } from "../ports/priority-queue";

/** Stands in at most one order: the ready order of its core, or the queue of what it waits for. */
export class RankedEntry extends QueueEntry {
  order: { noteKeyChange(entry: never): void } | undefined = undefined;

  /** Its key may have changed, which moves nothing but decides whom later entries pass. */
  keyMayHaveChanged(): void {
    this.order?.noteKeyChange(this as never);
  }
}

export interface Ranking<Entry> {
  keyOf(entry: Entry): number;
  /** Whether keys can change without notice, as those of a user's function can. */
  readonly isVolatile: boolean;
}

/**
 * An entry joins at the back, and moves forward past those that are less urgent by the keys of that moment. While the
 * entries stand in the order of their keys, a heap gives that result in logarithmic time. Otherwise it is a list.
 */
export class UrgencyOrder<Entry extends RankedEntry> {
  private readonly heap = new PriorityQueue<Entry>();
  private list: Entry[] | undefined;

  constructor(private readonly ranking: Ranking<Entry>) {
    this.list = ranking.isVolatile ? [] : undefined;
  }

  get first(): Entry | undefined {
    return this.list ? this.list.at(0) : this.heap.first;
  }

  has(entry: Entry): boolean {
    return entry.order === this;
  }

  /** Puts the entry behind its equals, wherever it stood before. */
  place(entry: Entry): void {
    const { list, ranking } = this;
    const key = ranking.keyOf(entry);
    if (list) {
      this.remove(entry);
      list.splice(list.findLastIndex((other) => ranking.keyOf(other) <= key) + 1, 0, entry);
      if (!ranking.isVolatile) this.returnToHeap(list);
    } else this.heap.place(entry, key);
    entry.order = this;
  }

  remove(entry: Entry): void {
    if (!this.has(entry)) return;
    entry.order = undefined;
    if (this.list) this.list.splice(this.list.indexOf(entry), 1);
    else this.heap.remove(entry);
  }

  noteKeyChange(entry: Entry): void {
    if (this.list || this.ranking.keyOf(entry) === entry.key) return;
    this.list = this.heap.inOrder();
    for (const each of this.list) this.heap.remove(each);
  }

  inOrder(): Entry[] {
    return this.list?.slice() ?? this.heap.inOrder();
  }

  /** Those of `entries` that stand here, in their order. */
  among(entries: ReadonlySet<Entry>): Entry[] {
    if (this.list) return this.list.filter((entry) => entries.has(entry));
    return [...entries].filter((entry) => this.has(entry)).sort(byStanding);
  }

  private returnToHeap(list: readonly Entry[]): void {
    const keys = list.map((entry) => this.ranking.keyOf(entry));
    if (keys.some((key, index) => index > 0 && key < keys[index - 1])) return;
    list.forEach((entry, index) => this.heap.place(entry, keys[index]));
    this.list = undefined;
  }
}
