import { after, NEVER, type Ticks, TICKS_PER_SECOND } from "../../devs/time";
import { ScheduleState } from "../../ports/records";
import type { Frame } from "../frame";
import { durationOf, ROUNDING, sizeOf } from "../framing";
import type { Medium } from "../medium";
import { SendQueues } from "../send-queues";
import type { Traffic } from "../traffic";
import { Rota } from "./rota";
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
  private readonly staticSlots: Rota;
  private readonly miniSlots: Rota;
  private readonly staticBits: number;
  private readonly cycleBits: number;

  constructor(
    private readonly traffic: Traffic,
    private readonly settings: FlexRaySettings,
  ) {
    this.staticQueues = new SendQueues(traffic.nodes, settings.queueOrder);
    this.dynamicQueues = new SendQueues(traffic.nodes, settings.queueOrder);
    this.staticSlots = new Rota(settings.schedule);
    this.miniSlots = new Rota(settings.dynamicSchedule);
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
    const { dynamicSchedule, slotSize, miniSlotSize } = this.settings;
    const { isStatic } = frame.message;
    const first = (isStatic ? this.staticSlots : this.miniSlots).firstSlotOf(frame.sender);
    if (first === undefined) return `the ${isStatic ? "static" : "dynamic"} schedule has no slot for that node`;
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
    const bits = (now / TICKS_PER_SECOND) * this.settings.rate;
    const first = Math.floor(bits / this.cycleBits);
    for (let cycle = first; cycle < first + 3; cycle++) {
      const gone = bits - cycle * this.cycleBits;
      const turn =
        firstTurn(this.staticSlots, this.staticQueues, gone / this.settings.slotSize, (frame, slot) =>
          this.staticTurn(frame, cycle, slot, now),
        ) ??
        firstTurn(
          this.miniSlots,
          this.dynamicQueues,
          (gone - this.staticBits) / this.settings.miniSlotSize,
          (frame, slot) => this.dynamicTurn(frame, cycle, slot),
        );
      if (turn) return turn;
    }
    return undefined;
  }

  private staticTurn(frame: Frame, cycle: number, slot: number, now: Ticks): Turn | undefined {
    const { slotSize } = this.settings;
    const start = Math.max(now, this.timeOf(cycle, slot * slotSize));
    const slotEnd = this.timeOf(cycle, (slot + 1) * slotSize);
    const end = after(start, durationOf(this.settings, frame));
    if (start >= slotEnd || end > slotEnd + ROUNDING) return undefined;
    return { frame, start, end: end >= slotEnd - ROUNDING ? slotEnd : end };
  }

  private dynamicTurn(frame: Frame, cycle: number, slot: number): Turn | undefined {
    const { dynamicSchedule, miniSlotSize } = this.settings;
    const start = this.timeOf(cycle, this.staticBits + slot * miniSlotSize);
    const next = slot + Math.ceil(sizeOf(this.settings, frame) / miniSlotSize);
    if (start < this.traffic.firstChance || next > dynamicSchedule.length) return undefined;
    return { frame, start, end: this.timeOf(cycle, this.staticBits + next * miniSlotSize) };
  }
}

/** The first turn in a segment of which about `gone` slots have passed. */
function firstTurn(
  slots: Rota,
  queues: SendQueues,
  gone: number,
  turnOf: (frame: Frame, slot: number) => Turn | undefined,
): Turn | undefined {
  if (queues.backlogged.size === 0) return undefined;
  const turnAt = (slot: number) => {
    const frame = queues.head(slots.ownerOf(slot));
    return frame && turnOf(frame, slot);
  };
  const from = Math.max(0, Math.floor(gone) - 1);
  const slot = slots.nextInCycle(from, queues.backlogged, (candidate) => turnAt(candidate) !== undefined);
  return slot === Infinity ? undefined : turnAt(slot);
}
