import { after, Cadence, NEVER, type Ticks } from "../../devs/time";
import type { ScheduleState } from "../../ports/records";
import type { Frame } from "../frame";
import { durationOf, ROUNDING } from "../framing";
import { QueuedMedium } from "../queued-medium";
import { byNode } from "../timers";
import type { Traffic } from "../traffic";
import type { WireSettings } from "./settings";

export interface TdmaSettings extends WireSettings {
  slotSize: number;
  /** A node, or 0, for each slot. */
  schedule: readonly number[];
}

/** Nodes send in their own slots, and a frame that is not finished pauses until the next. */
export class Tdma extends QueuedMedium {
  private readonly slots: Cadence;
  private current: Frame | undefined = undefined;
  /** By node: the time that its begun frame will still need when it next pauses. */
  private readonly left: Ticks[];

  constructor(
    traffic: Traffic,
    private readonly settings: TdmaSettings,
  ) {
    super(traffic, settings.queueOrder);
    this.slots = new Cadence(0, settings.slotSize / settings.rate);
    this.left = byNode(traffic.nodes, () => 0);
  }

  override stateOf(node: number): ScheduleState {
    return this.queues.stateOf(node, this.current?.sender === node);
  }

  whyStuck({ sender }: Frame): string | undefined {
    return this.settings.schedule.includes(sender) ? undefined : "the schedule has no slot for that node";
  }

  step(now: Ticks): void {
    const { current, queues, left, slots } = this;
    if (current && this.nextTime > now) return;
    if (current) {
      if (left[current.sender] <= ROUNDING) this.complete(current);
      this.traffic.touched.push(current.sender);
    }
    const slot = slots.indexAt(now);
    const owner = this.ownerOf(slot);
    const frame = (this.current = queues.head(owner));
    if (!frame) {
      this.nextTime =
        queues.backlogged.size > 0 ? this.firstSlotAfter(slot, (node) => queues.backlogged.has(node)) : NEVER;
      return;
    }
    if (queues.hasBegun(owner)) this.traffic.touched.push(owner);
    else {
      this.begin(frame);
      left[owner] = durationOf(this.settings, frame);
    }
    const [end, pause] = [after(now, left[owner]), this.firstSlotAfter(slot, (node) => node !== owner)];
    this.nextTime = Math.abs(end - pause) <= ROUNDING ? pause : Math.min(end, pause);
    left[owner] = end - this.nextTime;
  }

  private ownerOf(slot: number): number {
    return this.settings.schedule[slot % this.settings.schedule.length];
  }

  private firstSlotAfter(slot: number, isWanted: (owner: number) => boolean): Ticks {
    for (let next = slot + 1; next <= slot + this.settings.schedule.length; next++) {
      if (isWanted(this.ownerOf(next))) return this.slots.at(next);
    }
    return NEVER;
  }
}
