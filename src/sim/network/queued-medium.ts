import { NEVER, type Ticks } from "../devs/time";
import type { ScheduleState } from "../ports/records";
import type { Frame } from "./frame";
import type { Medium } from "./medium";
import { type QueueOrder, SendQueues } from "./send-queues";
import type { Traffic } from "./traffic";

/** A medium on which each node has one send queue, and sends one frame at a time. */
export abstract class QueuedMedium implements Medium {
  nextTime: Ticks = NEVER;
  protected readonly queues: SendQueues;

  constructor(
    protected readonly traffic: Traffic,
    order?: QueueOrder,
  ) {
    this.queues = new SendQueues(traffic.nodes, order);
  }

  abstract step(now: Ticks): void;

  enqueue(frame: Frame): void {
    this.queues.add(frame);
  }

  stateOf(node: number): ScheduleState {
    return this.queues.stateOf(node);
  }

  unsent(node: number): Frame[] {
    return this.queues.unsent(node);
  }

  discard(node: number): void {
    this.queues.discard(node);
  }

  frames(): Frame[] {
    return this.queues.frames();
  }

  protected begin(frame: Frame): void {
    this.queues.begin(frame);
    this.traffic.start(frame);
  }

  /** The frame has left its sender for good. */
  protected finish(frame: Frame): void {
    this.queues.finish(frame);
    this.traffic.stop(frame);
  }

  /** As `finish`, and it has reached all its addressees. */
  protected complete(frame: Frame): void {
    this.finish(frame);
    this.traffic.arriveAll(frame);
  }

  /** The frame leaves the medium, to be tried again. Unless it stays first, a more urgent one can pass it meanwhile. */
  protected abandon(frame: Frame, staysFirst = false): void {
    this.queues.abandon(frame, staysFirst);
    this.traffic.stop(frame);
  }
}
