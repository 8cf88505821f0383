import { after, NEVER, type Ticks, TICKS_PER_SECOND } from "../../devs/time";
import { ScheduleState } from "../../ports/records";
import type { Frame } from "../frame";
import { durationOf, ROUNDING, sizeOf } from "../framing";
import type { Medium } from "../medium";
import { SendQueues } from "../send-queues";
import type { Traffic } from "../traffic";
import type { TdmaSettings } from "./tdma";

export interface FlexRaySettings extends TdmaSettings {
  dynamicSchedule: readonly number[];
  miniSlotSize: number;
  /** In bits. */
  idleTime: number;
}

interface Turn {
  frame: Frame;
  start: Ticks;
  end: Ticks;
}

/** A cycle of static slots, dynamic minislots and idle time. The next turn is worked out, so empty slots cost nothing. */
export class FlexRay implements Medium {
  nextTime: Ticks = NEVER;
  private current: Turn | undefined = undefined;
  private readonly staticQueues: SendQueues;
  private readonly dynamicQueues: SendQueues;
  private readonly staticBits: number;
  private readonly cycleBits: number;

  constructor(
    private readonly traffic: Traffic,
    private readonly settings: FlexRaySettings,
  ) {
    this.staticQueues = new SendQueues(traffic.nodes, settings.queueOrder);
    this.dynamicQueues = new SendQueues(traffic.nodes, settings.queueOrder);
    this.staticBits = settings.schedule.length * settings.slotSize;
    this.cycleBits = this.staticBits + settings.dynamicSchedule.length * settings.miniSlotSize + settings.idleTime;
  }

  enqueue(frame: Frame): void {
    this.queuesOf(frame).add(frame);
  }

  step(now: Ticks): void {
    if (this.current) {
      if (this.current.end > now) return;
      const { frame } = this.current;
      this.queuesOf(frame).finish(frame);
      this.traffic.stop(frame);
      this.traffic.arriveAll(frame);
    }
    const turn = this.nextTurn(now);
    this.current = turn && turn.start <= now ? turn : undefined;
    this.nextTime = this.current?.end ?? turn?.start ?? NEVER;
    if (!this.current) return;
    this.queuesOf(this.current.frame).begin(this.current.frame);
    this.traffic.start(this.current.frame);
  }

  stateOf(node: number): ScheduleState {
    if (this.current?.frame.sender === node) return ScheduleState.Sending;
    return this.staticQueues.head(node) ? ScheduleState.Waiting : this.dynamicQueues.stateOf(node);
  }

  unsent(node: number): Frame[] {
    return [...this.staticQueues.unsent(node), ...this.dynamicQueues.unsent(node)];
  }

  discard(node: number): void {
    this.staticQueues.discard(node);
    this.dynamicQueues.discard(node);
  }

  frames(): Frame[] {
    return [...this.staticQueues.frames(), ...this.dynamicQueues.frames()];
  }

  whyStuck(frame: Frame): string | undefined {
    const { schedule, dynamicSchedule, slotSize, miniSlotSize } = this.settings;
    const { isStatic } = frame.message;
    const first = (isStatic ? schedule : dynamicSchedule).indexOf(frame.sender);
    if (first < 0) return `the ${isStatic ? "static" : "dynamic"} schedule has no slot for that node`;
    const [size, room] = [
      sizeOf(this.settings, frame),
      isStatic ? slotSize : (dynamicSchedule.length - first) * miniSlotSize,
    ];
    return size > room
      ? `its frame has ${size} bits, and ${isStatic ? "a static slot holds" : "its minislots hold"} ${room}`
      : undefined;
  }

  private queuesOf({ message }: Frame): SendQueues {
    return message.isStatic ? this.staticQueues : this.dynamicQueues;
  }

  private timeOf(cycle: number, bits: number): Ticks {
    return Math.round((cycle * this.cycleBits + bits) * (TICKS_PER_SECOND / this.settings.rate));
  }

  /** What cannot go in this cycle or the next never can. A third allows for rounding in finding the present one. */
  private nextTurn(now: Ticks): Turn | undefined {
    const first = Math.floor(((now / TICKS_PER_SECOND) * this.settings.rate) / this.cycleBits);
    for (let cycle = first; cycle < first + 3; cycle++) {
      const turn = this.staticTurn(cycle, now) ?? this.dynamicTurn(cycle);
      if (turn) return turn;
    }
    return undefined;
  }

  private staticTurn(cycle: number, now: Ticks): Turn | undefined {
    const { schedule, slotSize } = this.settings;
    for (let slot = 0; slot < schedule.length && this.staticQueues.backlogged.size > 0; slot++) {
      const frame = this.staticQueues.head(schedule[slot]);
      if (!frame) continue;
      const [start, slotEnd] = [
        Math.max(now, this.timeOf(cycle, slot * slotSize)),
        this.timeOf(cycle, (slot + 1) * slotSize),
      ];
      const end = after(start, durationOf(this.settings, frame));
      if (start < slotEnd && end <= slotEnd + ROUNDING)
        return { frame, start, end: end >= slotEnd - ROUNDING ? slotEnd : end };
    }
    return undefined;
  }

  private dynamicTurn(cycle: number): Turn | undefined {
    const { dynamicSchedule: owners, miniSlotSize } = this.settings;
    const timeOf = (slot: number) => this.timeOf(cycle, this.staticBits + slot * miniSlotSize);
    for (let slot = 0; slot < owners.length && this.dynamicQueues.backlogged.size > 0; slot++) {
      const frame = this.dynamicQueues.head(owners[slot]);
      if (!frame || timeOf(slot) < this.traffic.firstChance) continue;
      const next = slot + Math.ceil(sizeOf(this.settings, frame) / miniSlotSize);
      if (next <= owners.length) return { frame, start: timeOf(slot), end: timeOf(next) };
    }
    return undefined;
  }
}
