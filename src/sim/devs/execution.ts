import { quoteAll } from "../../text/wording";
import { type Clock, phaseOf } from "./clock";
import { SimulationError } from "./error";
import { type AtomicModel, type CoupledModel, nameOf } from "./model";
import type { Observers } from "./observers";
import { type CauseId, NO_CAUSE, Outbox } from "./outbox";
import type { Timing } from "./timing";

export const MOST_REPEATS = 1_000_000;
const CULPRIT_TRANSITIONS = 100;

/** A hierarchy under way, and its two kinds of transition. Both engines work on this, and keep no state of their own. */
export class Execution {
  /** Indexed by rank. */
  readonly atomics: readonly AtomicModel[];
  readonly outbox = new Outbox();

  constructor(
    readonly root: CoupledModel,
    readonly clock: Clock,
    readonly observers: Observers,
  ) {
    this.atomics = root.atomics();
    this.atomics.forEach((atomic, rank) => (atomic.timing.rank = rank));
  }

  /** Initializes the models, in the order given, and then asks each for its first event. */
  start(order: readonly AtomicModel[] = this.atomics): void {
    this.observers.start();
    for (const atomic of order) {
      this.clock.active = atomic;
      atomic.initialize();
    }
    for (const atomic of order) {
      this.clock.active = atomic;
      this.plan(atomic.timing);
    }
  }

  /** Makes the present instant the last. */
  stop(): void {
    this.clock.stopTime = this.clock.now;
    this.observers.endAt(this.clock.now);
  }

  /** The output function and the internal transition. The emits are left in the outbox. */
  fire(timing: Timing): void {
    this.begin(timing);
    if (++timing.repeats > MOST_REPEATS) throw this.zeroTimeLoop();
    this.outbox.count = 0;
    if (timing.postponed) {
      ({ time: timing.nextTime, step: timing.nextStep } = timing.postponed);
      timing.postponed = undefined;
      return this.emitOwed(timing);
    }
    timing.model.output(this.outbox);
    timing.model.internal(this.clock.now);
    if (timing.owed) this.emitOwed(timing);
    this.plan(timing);
  }

  private emitOwed(timing: Timing): void {
    for (const { port, value } of timing.owed ?? []) this.outbox.emit(port, value, NO_CAUSE);
    timing.owed = undefined;
  }

  /** The external transition. */
  deliver(timing: Timing, port: number, value: unknown, cause: CauseId): void {
    this.begin(timing);
    timing.model.external(this.clock.now, port, value, cause);
    this.plan(timing);
  }

  private begin(timing: Timing): void {
    const { clock } = this;
    clock.active = timing.model;
    timing.lastTransition = ++clock.transitions;
    if (timing.lastTime !== clock.now) timing.repeats = 0;
  }

  private plan(timing: Timing): void {
    const { now, step } = this.clock;
    const next = timing.model.nextEventTime(now);
    timing.lastTime = now;
    timing.nextTime = next;
    timing.nextStep = next === now ? step + phaseOf(timing.model.phase - step) : timing.model.phase;
    if (!timing.owed) return;
    timing.postponed = { time: next, step: timing.nextStep };
    timing.nextTime = now;
    timing.nextStep = step;
  }

  private zeroTimeLoop(): SimulationError {
    const since = this.clock.transitions - CULPRIT_TRANSITIONS;
    const culprits = this.atomics.filter((atomic) => atomic.timing.lastTransition > since);
    return new SimulationError({
      cause: `Time no longer advances: a zero-time loop through ${quoteAll(culprits.map(nameOf), "and", Infinity)} has gone round a million times.`,
      cure: "Let some time pass somewhere in the loop.",
      loop: culprits.map(({ path }) => path),
    });
  }
}
