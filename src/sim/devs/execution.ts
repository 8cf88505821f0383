import { quoteAll } from "../../text/wording";
import { type Clock, phaseOf } from "./clock";
import { SimulationError } from "./error";
import { type AtomicModel, type CoupledModel, nameOf } from "./model";
import type { Observers } from "./observers";
import { type CauseId, NO_CAUSE, Outbox } from "./outbox";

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
    this.atomics.forEach((atomic, rank) => (atomic.rank = rank));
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
      this.plan(atomic);
    }
  }

  /** Makes the present instant the last. */
  stop(): void {
    this.clock.stopTime = this.clock.now;
    this.observers.endAt(this.clock.now);
  }

  /** The output function and the internal transition. The emits are left in the outbox. */
  fire(atomic: AtomicModel): void {
    this.begin(atomic);
    if (++atomic.repeats > MOST_REPEATS) throw this.zeroTimeLoop();
    this.outbox.count = 0;
    if (atomic.postponed) {
      ({ time: atomic.nextTime, step: atomic.nextStep } = atomic.postponed);
      atomic.postponed = undefined;
      return this.emitOwed(atomic);
    }
    atomic.output(this.outbox);
    atomic.internal(this.clock.now);
    if (atomic.owed) this.emitOwed(atomic);
    this.plan(atomic);
  }

  private emitOwed(atomic: AtomicModel): void {
    for (const { port, value } of atomic.owed ?? []) this.outbox.emit(port, value, NO_CAUSE);
    atomic.owed = undefined;
  }

  /** The external transition. */
  deliver(atomic: AtomicModel, port: number, value: unknown, cause: CauseId): void {
    this.begin(atomic);
    atomic.external(this.clock.now, port, value, cause);
    this.plan(atomic);
  }

  private begin(atomic: AtomicModel): void {
    const { clock } = this;
    clock.active = atomic;
    atomic.lastTransition = ++clock.transitions;
    if (atomic.lastTime !== clock.now) atomic.repeats = 0;
  }

  private plan(atomic: AtomicModel): void {
    const { now, step } = this.clock;
    const next = atomic.nextEventTime(now);
    atomic.lastTime = now;
    atomic.nextTime = next;
    atomic.nextStep = next === now ? step + phaseOf(atomic.phase - step) : atomic.phase;
    if (!atomic.owed) return;
    atomic.postponed = { time: next, step: atomic.nextStep };
    atomic.nextTime = now;
    atomic.nextStep = step;
  }

  private zeroTimeLoop(): SimulationError {
    const since = this.clock.transitions - CULPRIT_TRANSITIONS;
    const culprits = this.atomics.filter((atomic) => atomic.lastTransition > since).map(nameOf);
    return new SimulationError({
      cause: `Time no longer advances: a zero-time loop through ${quoteAll(culprits, "and", Infinity)} has gone round a million times.`,
      cure: "Let some time pass somewhere in the loop.",
    });
  }
}
