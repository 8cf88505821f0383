import { quoteAll } from "../../text/wording";
import { type Clock, phaseOf } from "./clock";
import { SimulationError } from "./error";
import { type AtomicModel, type CoupledModel, nameOf } from "./model";
import type { Observers } from "./observers";
import { type CauseId, NO_CAUSE, Outbox } from "./outbox";
import { Timetable } from "./timetable";

export const MOST_REPEATS = 1_000_000;
const CULPRIT_TRANSITIONS = 100;

/**
 * A hierarchy under way, and its two kinds of transition, which are closures for the flat engine's reason. Both engines
 * work on this, and keep no state of their own.
 */
export class Execution {
  /** Indexed by rank. */
  readonly atomics: readonly AtomicModel[];
  readonly timetable: Timetable;
  readonly outbox = new Outbox();

  constructor(
    readonly root: CoupledModel,
    readonly clock: Clock,
    readonly observers: Observers,
  ) {
    this.atomics = root.atomics();
    this.timetable = new Timetable(this.atomics.length);
    this.atomics.forEach((atomic, rank) => atomic.enrol(this.timetable, rank));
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
      this.plan(atomic.rank, atomic);
    }
  }

  /** Makes the present instant the last. */
  stop(): void {
    this.clock.stopTime = this.clock.now;
    this.observers.endAt(this.clock.now);
  }

  /** The output function and the internal transition. The emits are left in the outbox. */
  readonly fire = (rank: number): void => {
    const { timetable, outbox } = this;
    const model = this.begin(rank);
    if (++timetable.repeats[rank] > MOST_REPEATS) throw this.zeroTimeLoop();
    outbox.count = 0;
    if (timetable.debts.size > 0 && timetable.debts.get(rank)?.postponed) return this.pay(rank);
    model.output(outbox);
    model.internal(this.clock.now);
    if (timetable.debts.size > 0) this.pay(rank);
    this.plan(rank, model);
  };

  /** The external transition. */
  readonly deliver = (rank: number, port: number, value: unknown, cause: CauseId): void => {
    const { clock } = this;
    const model = this.begin(rank);
    clock.elapsed = clock.now - this.timetable.lastTimes[rank];
    model.external(clock.now, port, value, cause);
    this.plan(rank, model);
  };

  private begin(rank: number): AtomicModel {
    const { clock, timetable } = this;
    timetable.lastTransitions[rank] = ++clock.transitions;
    if (timetable.lastTimes[rank] !== clock.now) timetable.repeats[rank] = 0;
    return (clock.active = this.atomics[rank]);
  }

  private readonly plan = (rank: number, model: AtomicModel): void => {
    const { timetable } = this;
    const { now, step } = this.clock;
    const next = model.nextEventTime(now);
    timetable.lastTimes[rank] = now;
    timetable.nextTimes[rank] = next;
    timetable.nextSteps[rank] = next === now ? step + phaseOf(model.phase - step) : model.phase;
    if (timetable.debts.size > 0) this.postponeIfOwing(rank);
  };

  private postponeIfOwing(rank: number): void {
    const { debts, nextTimes, nextSteps } = this.timetable;
    const debt = debts.get(rank);
    if (!debt) return;
    debt.postponed = { time: nextTimes[rank], step: nextSteps[rank] };
    nextTimes[rank] = this.clock.now;
    nextSteps[rank] = this.clock.step;
  }

  private pay(rank: number): void {
    const { debts, nextTimes, nextSteps } = this.timetable;
    const debt = debts.get(rank);
    if (!debt) return;
    debts.delete(rank);
    for (const { port, value } of debt.emits) this.outbox.emit(port, value, NO_CAUSE);
    if (debt.postponed) ({ time: nextTimes[rank], step: nextSteps[rank] } = debt.postponed);
  }

  private zeroTimeLoop(): SimulationError {
    const since = this.clock.transitions - CULPRIT_TRANSITIONS;
    const culprits = this.atomics.filter((atomic) => atomic.lastTransition > since);
    return new SimulationError({
      cause: `Time no longer advances: a zero-time loop through ${quoteAll(culprits.map(nameOf), "and", Infinity)} has gone round a million times.`,
      cure: "Let some time pass somewhere in the loop.",
      loop: culprits.map(({ path }) => path),
    });
  }
}
