import { after, type Ticks } from "../devs/time";
import type { Frame } from "./frame";
import { QueuedMedium } from "./queued-medium";
import { NodeTimer, Timers } from "./timers";

class Sending extends NodeTimer {
  constructor(readonly frame: Frame) {
    super(frame.sender);
  }
}

/** A medium on which every node sends its frames back to back, whatever the others do. */
export abstract class Lanes extends QueuedMedium {
  private readonly sending = new Timers<Sending>();
  /** The nodes that may have a frame to start. */
  private readonly free = new Set<number>();

  /** Infinite if it never ends. */
  protected abstract durationOf(frame: Frame): Ticks;
  /** The frame's time is over. It must be finished or abandoned. */
  protected abstract end(frame: Frame, now: Ticks): void;

  override enqueue(frame: Frame): void {
    super.enqueue(frame);
    this.free.add(frame.sender);
  }

  step(now: Ticks): void {
    for (const { frame } of this.sending.takeDue(now)) {
      this.end(frame, now);
      this.free.add(frame.sender);
    }
    for (const node of this.free) {
      const frame = this.queues.head(node);
      if (!frame || this.queues.hasBegun(node)) continue;
      this.begin(frame);
      this.sending.place(new Sending(frame), after(now, this.durationOf(frame)));
    }
    this.free.clear();
    this.nextTime = this.sending.nextTime;
  }
}
