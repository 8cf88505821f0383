import { countWhile } from "../../ports/search";

const ANY = () => true;

/** A repeating list of slots with an owner each. It finds a waiting node's turn without a walk past all the others. */
export class Rota {
  /** By node, in ascending order. */
  private readonly slots = new Map<number, number[]>();

  constructor(private readonly owners: readonly number[]) {
    owners.forEach((node, slot) => this.slots.get(node)?.push(slot) ?? this.slots.set(node, [slot]));
  }

  /** Slots count from 0, and on through all cycles. */
  ownerOf(slot: number): number {
    return this.owners[slot % this.owners.length];
  }

  firstSlotOf(node: number): number | undefined {
    return this.slots.get(node)?.[0];
  }

  /** The first slot from `from` on that one of the nodes owns, in whichever cycle. Infinite if there is none. */
  next(from: number, nodes: ReadonlySet<number>): number {
    const { length } = this.owners;
    const place = from % length;
    const found = this.nextInCycle(place, nodes);
    return from - place + (found < Infinity ? found : length + this.nextInCycle(0, nodes));
  }

  /** Likewise, but in what is left of the list, and among the slots that suit. */
  nextInCycle(from: number, nodes: ReadonlySet<number>, suits: (slot: number) => boolean = ANY): number {
    const { owners } = this;
    // If many wait, one is near. If few do, it is quicker to ask each.
    const walked = Math.min(from + nodes.size, owners.length);
    for (let slot = from; slot < walked; slot++) if (nodes.has(owners[slot]) && suits(slot)) return slot;
    let first = Infinity;
    if (walked === owners.length) return first;
    for (const node of nodes) {
      const own = this.slots.get(node) ?? [];
      const passed = countWhile(own, (slot) => slot < walked);
      for (let index = passed; index < own.length && own[index] < first; index++)
        if (suits(own[index])) first = own[index];
    }
    return first;
  }
}
