import { Phase } from "../devs/clock";
import { AtomicModel, type Identity } from "../devs/model";
import { NO_CAUSE, type Outbox } from "../devs/outbox";
import { after, NEVER, type Seconds, tickAfter, tickBefore, type Ticks, TICKS_PER_SECOND } from "../devs/time";
import type { RunContext } from "../ports/context";
import { Fifo } from "../ports/fifo";
import { countWhile } from "../ports/search";
import type { HeldSignal, Reader } from "../ports/signal";
import { Watch } from "../ports/watch";
import type { Tolerances } from "./equations";
import { cornerFinder, type Followed, scalarReader } from "./followed";
import { History, isClose } from "./history";

export interface SmoothDelaySetup {
  input: Followed;
  /** Counts the jumps that have come out, so that readers restart at each. */
  jumps: HeldSignal;
  delay: Ticks;
  initial: number;
  tolerances: Tolerances;
  /** How far into the past an observer may yet read the output. */
  margin: Ticks;
}

/** A reader's step covers at most this many recorded pieces, lest it miss what one of them holds. */
const PIECES_PER_STEP = 4;

/** Records a smooth signal, step by step, and plays it back later. */
export class SmoothDelay extends AtomicModel {
  private readonly watch: Watch;
  private readonly read: Reader;
  private readonly firstCorner: (from: Ticks, to: Ticks) => Ticks;
  private playing: History;
  private next: History | undefined;
  private readonly later = new Fifo<History>();
  private recording: History;
  /** When the input's corners come out, in order. They end a reader's step but restart nothing, so no loop breeds them. */
  private corners: Ticks[] = [];

  constructor(
    identity: Identity,
    private readonly context: RunContext,
    private readonly setup: SmoothDelaySetup,
  ) {
    super(identity, ["in"], ["jumps"]);
    this.watch = new Watch(context.clock);
    this.read = scalarReader(setup.input);
    this.firstCorner = cornerFinder(setup.input);
    this.playing = this.recording = new History(-1, setup.tolerances);
    this.playing.record(() => setup.initial, -1, -1);
  }

  outputAt(t: Seconds): number {
    return this.playing.at(t * TICKS_PER_SECOND - this.setup.delay);
  }

  /** How far from now the output is known, and free of jumps and corners. */
  limit(now: Ticks): Ticks {
    const { delay } = this.setup;
    const detail = this.playing.startAfter(now - delay, PIECES_PER_STEP) + delay;
    const corner = this.corners.at(countWhile(this.corners, (time) => time <= now)) ?? NEVER;
    return Math.max(tickAfter(now), Math.min(now + delay, this.jumpTime, detail, corner));
  }

  private noteCorner(now: Ticks): void {
    const past = countWhile(this.corners, (time) => time <= now);
    if (2 * past > this.corners.length) this.corners = this.corners.slice(past);
    const due = after(now, this.setup.delay);
    if (due !== this.corners.at(-1)) this.corners.push(due);
  }

  private get jumpTime(): Ticks {
    return this.next ? after(this.next.start, this.setup.delay) : NEVER;
  }

  nextEventTime(): Ticks {
    const { jumpTime, watch } = this;
    this.phase = jumpTime <= watch.wakeTime ? Phase.Write : watch.phase;
    return Math.min(jumpTime, watch.wakeTime);
  }

  output(outbox: Outbox): void {
    const { jumps } = this.setup;
    if (this.jumpTime > this.context.clock.now) return;
    jumps.set(0, jumps.values[0] + 1);
    jumps.emit(outbox, 0, this.context.causes, NO_CAUSE);
  }

  internal(now: Ticks): void {
    const { watch, setup } = this;
    if (this.next && this.jumpTime <= now) {
      this.playing = this.next;
      this.next = this.later.shift();
    } else if (watch.isJudging) {
      this.noteCorner(now);
      watch.judged();
    } else {
      if (setup.input.outlook.isStill()) this.record(now, now);
      watch.lookAhead([setup.input.outlook], (from, to) => {
        const corner = this.firstCorner(from, to);
        this.record(from, corner === NEVER ? to : tickBefore(corner));
        return corner;
      });
      this.playing.forgetBefore(now - setup.delay - setup.margin);
    }
  }

  private record(from: Ticks, to: Ticks): void {
    const { tolerances } = this.setup;
    const { start } = this.recording;
    if (start < 0 || (start < from && !isClose(this.read(from), this.recording.at(from), tolerances))) {
      this.recording = new History(from, tolerances);
      if (this.next) this.later.push(this.recording);
      else this.next = this.recording;
    }
    this.recording.record(this.read, from, to);
  }

  external(now: Ticks): void {
    this.noteCorner(now);
    this.watch.judged();
  }

  inspect(): unknown {
    return { jumpsUnderWay: this.later.length + (this.next ? 1 : 0) };
  }

  describeNext(): string {
    return this.jumpTime <= this.watch.wakeTime ? "passes on a jump" : "records its input";
  }
}
