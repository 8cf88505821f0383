import type { Ticks } from "../devs/time";
import { PriorityQueue, QueueEntry } from "../ports/priority-queue";

/** Something of one node's that comes due. */
export class NodeTimer extends QueueEntry {
  constructor(readonly node: number) {
    super();
  }
}

const NONE: never[] = [];

export class Timers<Timer extends NodeTimer> extends PriorityQueue<Timer> {
  get nextTime(): Ticks {
    return this.firstKey;
  }

  /** Takes out those that are due, in ascending order of node. */
  takeDue(now: Ticks): readonly Timer[] {
    if (this.nextTime > now) return NONE;
    const due: Timer[] = [];
    for (let timer = this.first; timer && timer.key <= now; timer = this.first) {
      this.remove(timer);
      due.push(timer);
    }
    return due.length > 1 ? due.sort((a, b) => a.node - b.node) : due;
  }
}

/** One item for each node, at the node's number. Place 0 is filled too, and not used. */
export function byNode<Item>(nodes: number, make: (node: number) => Item): Item[] {
  return Array.from({ length: nodes + 1 }, (_, node) => make(node));
}
