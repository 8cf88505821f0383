import { after, Cadence, NEVER, type Ticks } from "../../devs/time";
import type { ScheduleState } from "../../ports/records";
import type { Frame } from "../frame";
import { durationOf, ROUNDING } from "../framing";
import { QueuedMedium } from "../queued-medium";
import { byNode } from "../timers";
import type { Traffic } from "../traffic";
import { Rota } from "./rota";
import type { WireSettings } from "./settings";

export interface TdmaSettings extends WireSettings {
  slotSize: number;
  /** A node, or 0, for each slot. */
  schedule: readonly number[];
}

/** Nodes send in their own slots, and a frame that is not finished pauses until the next. */
export class Tdma extends QueuedMedium {
  private readonly slots: Cadence;
  private readonly rota: Rota;
  private current: Frame | undefined = undefined;
  /** By node: the time that its begun frame will still need when it next pauses. */
  private readonly left: Ticks[];

  constructor(
    traffic: Traffic,
    private readonly settings: TdmaSettings,
  ) {
    super(traffic, settings.queueOrder);
    this.slots = new Cadence(0, settings.slotSize / settings.rate);
    this.rota = new Rota(settings.schedule);
    this.left = byNode(traffic.nodes, () => 0);
  }

  override stateOf(node: number): ScheduleState {
    return this.queues.stateOf(node, this.current?.sender === node);
  }

  whyStuck({ sender }: Frame): string | undefined {
    return this.rota.firstSlotOf(sender) === undefined ? "the schedule has no slot for that node" : undefined;
  }

  step(now: Ticks): void {
    const { current, queues, left, slots, rota } = this;
    if (current && this.nextTime > now) return;
    if (current) {
      if (left[current.sender] <= ROUNDING) this.complete(current);
      else this.traffic.pause(current);
    }
    const slot = slots.indexAt(now);
    const owner = rota.ownerOf(slot);
    const frame = (this.current = queues.head(owner));
    if (!frame) {
      const turn = rota.next(slot + 1, queues.backlogged);
      this.nextTime = turn === Infinity ? NEVER : slots.at(turn);
      return;
    }
    if (queues.hasBegun(owner)) this.traffic.resume(frame);
    else {
      this.begin(frame);
      left[owner] = durationOf(this.settings, frame);
    }
    const end = after(now, left[owner]);
    const pause = this.pauseAfter(slot, end);
    this.nextTime = Math.abs(end - pause) <= ROUNDING ? pause : Math.min(end, pause);
    left[owner] = end - this.nextTime;
  }

  /** When the slot's owner must give way, unless that is well after `end`. */
  private pauseAfter(slot: number, end: Ticks): Ticks {
    const { rota, slots, settings } = this;
    for (let next = slot + 1; next < slot + settings.schedule.length && slots.at(next) <= end + ROUNDING; next++) {
      if (rota.ownerOf(next) !== rota.ownerOf(slot)) return slots.at(next);
    }
    return NEVER;
  }
}
