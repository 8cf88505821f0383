import { BROADCAST } from "../../ports/messages";
import { byNode } from "../timers";
import { Ear, type Reception } from "./ear";
import type { Transmission } from "./transmission";

/** Follows how the frames on the air disturb each other, at the addressees that they are strong enough for. */
export class Interference {
  /** A frame that has had the air to itself so far. Most have it to their end, and need no following. */
  private lone: Transmission | undefined = undefined;
  private readonly followed = new Map<Transmission, Reception[]>();
  /** Only for nodes that have lately had something to receive. */
  private readonly ears: Ear[] = [];
  private readonly earByNode: (Ear | undefined)[];

  constructor(nodes: number) {
    this.earByNode = byNode(nodes, () => undefined);
  }

  add(begun: Transmission): void {
    if (!this.lone && this.followed.size === 0) {
      this.lone = begun;
      return;
    }
    if (this.lone) this.follow(this.lone);
    this.lone = undefined;
    this.follow(begun);
  }

  /** Gives its receptions in ascending order of node, unless nothing has overlapped it. */
  remove(ended: Transmission): Reception[] | undefined {
    if (ended === this.lone) return (this.lone = undefined);
    const { ears, followed } = this;
    const receptions = followed.get(ended);
    followed.delete(ended);
    for (let index = ears.length - 1; index >= 0; index--) {
      if (followed.size === 0) this.dropEar(index);
      else ears[index].forget(ended);
    }
    return receptions;
  }

  private follow(begun: Transmission): void {
    const { ears, followed } = this;
    const { receiver } = begun.frame;
    const receptions: Reception[] = [];
    for (const node of begun.footprint.hearers)
      if (receiver === BROADCAST || receiver === node) receptions.push(this.earOf(node).receive(begun));
    for (let index = ears.length - 1; index >= 0; index--) {
      ears[index].hear(begun);
      // By now it has cost as much to keep as it would to make again.
      if (ears[index].idleFor > followed.size + 1) this.dropEar(index);
    }
    followed.set(begun, receptions);
  }

  private earOf(node: number): Ear {
    let ear = this.earByNode[node];
    if (!ear) this.ears.push((ear = this.earByNode[node] = new Ear(node, this.followed.keys())));
    return ear;
  }

  /** The last takes its place. */
  private dropEar(index: number): void {
    const { ears } = this;
    this.earByNode[ears[index].node] = undefined;
    ears[index] = ears[ears.length - 1];
    ears.pop();
  }
}
