import { Phase } from "../devs/clock";
import { AtomicModel, type Identity } from "../devs/model";
import { type CauseId, NO_CAUSE, type Outbox } from "../devs/outbox";
import { after, NEVER, type Ticks } from "../devs/time";
import type { RunContext } from "../ports/context";
import { signOf } from "../ports/edge";
import type { HeldSignal, Reader, Trajectory } from "../ports/signal";
import { CrossingSearch } from "./crossing";
import { ZenoCounter, zenoError } from "./zeno";

export interface Watched {
  read: Reader;
  /** The trajectories that the signal depends on. */
  trajectories: readonly Trajectory[];
  spacing: Ticks;
}

/** How many probes ahead it looks at most. A signal of time alone has no step's end to stop at. */
const LOOK_AHEAD = 16;

/**
 * Turns a smooth signal into its sign, −1, 0 or 1, which is stepwise. It probes the solvers' present steps and wakes
 * at the crossing or at their end, so it never shortens a step.
 */
export class SignWatcher extends AtomicModel {
  private readonly search: CrossingSearch;
  private readonly zeno = new ZenoCounter();
  private wakeTime: Ticks = 0;
  private cause: CauseId = NO_CAUSE;

  constructor(
    identity: Identity,
    private readonly context: RunContext,
    private readonly watched: Watched,
    private readonly sign: HeldSignal,
  ) {
    super(identity, ["in"], ["sign"]);
    this.phase = Phase.Sense;
    this.search = new CrossingSearch(
      (time, values) => (values[0] = watched.read(time)),
      1,
      (_, value) => signOf(value) !== sign.values[0],
      watched.spacing,
    );
  }

  /** It judges in the sense step. It probes one step later, when all solvers have moved on. */
  private get isJudging(): boolean {
    return this.phase === Phase.Sense;
  }

  nextEventTime(): Ticks {
    return this.wakeTime;
  }

  output(outbox: Outbox): void {
    if (this.isJudging && this.sign.set(0, signOf(this.watched.read(this.wakeTime)))) {
      if (this.zeno.isTooMany(this.wakeTime)) {
        throw zenoError(
          this.path,
          "an input has crossed zero",
          "Let the answer to a crossing take time, or give it some hysteresis.",
        );
      }
      this.sign.emit(outbox, 0, this.context.causes, this.cause);
    }
  }

  internal(now: Ticks): void {
    this.cause = NO_CAUSE;
    if (this.isJudging) {
      this.phase = Phase.Kernels;
      return;
    }
    let horizon = after(now, LOOK_AHEAD * this.watched.spacing);
    for (const trajectory of this.watched.trajectories) horizon = Math.min(horizon, trajectory.horizon);
    const crossing = this.search.first(now, horizon);
    this.wakeTime = Math.min(crossing, horizon);
    this.phase = crossing === NEVER ? Phase.Kernels : Phase.Sense;
  }

  external(now: Ticks, _port: number, _value: unknown, cause: CauseId): void {
    this.wakeTime = now;
    this.phase = Phase.Sense;
    this.cause = cause;
  }

  inspect(): unknown {
    return { sign: this.sign.current() };
  }

  describeNext(): string {
    return this.isJudging ? "judges the signal's sign" : "looks ahead for a crossing";
  }
}
