import { phaseOf } from "./clock";
import { type DeliveryTable, tabulateDeliveries } from "./delivery-table";
import { Engine } from "./engine";
import type { Execution } from "./execution";
import { Imminent } from "./imminent";
import type { Ticks } from "./time";
import { TimeHeap } from "./time-heap";

/**
 * The fast engine. It makes the hierarchy's choices without its messages: of the due models, the lowest rank. A cycle
 * allocates nothing. Its steps are closures, not methods, since the host then compiles this run's tables in as constants.
 */
export class FlatEngine extends Engine {
  private readonly deliveries: DeliveryTable;
  /** Asked only between instants. So an imminent model keeps its old place, which is often its next one too. */
  private readonly future: TimeHeap;
  /** The models due in this instant, by phase. Each waits for that phase's next occurrence. */
  private readonly imminent: Imminent;
  private readonly due: Int32Array;

  constructor(execution: Execution) {
    super(execution);
    const { atomics, timetable } = execution;
    this.deliveries = tabulateDeliveries(atomics);
    this.future = new TimeHeap(timetable.nextTimes);
    this.imminent = new Imminent(atomics.length);
    this.due = new Int32Array(atomics.length);
    for (const { rank } of atomics) this.enter(rank);
  }

  nextTime(): Ticks {
    return this.imminent.size > 0 ? this.execution.clock.now : this.future.firstTime;
  }

  protected readonly cycles = (most: number): number => {
    const { execution, imminent } = this;
    let done = 0;
    do {
      const sender = imminent.size > 0 ? this.takeImminent() : this.beginInstant();
      execution.fire(sender);
      this.enter(sender);
      if (execution.outbox.count > 0) this.route(sender);
    } while (++done < most && (imminent.size > 0 || this.isCycleDue()));
    return done;
  };

  private readonly route = (sender: number): void => {
    const { execution } = this;
    const { clock, outbox } = execution;
    const { nextTimes } = execution.timetable;
    const { firstOutput, firstDelivery, receivers, ports } = this.deliveries;
    for (let emit = 0; emit < outbox.count; emit++) {
      const output = firstOutput[sender] + outbox.ports[emit];
      const end = firstDelivery[output + 1];
      for (let delivery = firstDelivery[output]; delivery < end; delivery++) {
        const receiver = receivers[delivery];
        if (nextTimes[receiver] === clock.now) this.leave(receiver);
        execution.deliver(receiver, ports[delivery], outbox.values[emit], outbox.causes[emit]);
        this.enter(receiver);
      }
    }
  };

  /** Returns the rank that goes first. */
  private readonly beginInstant = (): number => {
    const { due, future } = this;
    const { clock, timetable } = this.execution;
    clock.now = future.firstTime;
    if (future.isFirstAlone) {
      clock.step = timetable.nextSteps[future.firstId];
      return future.firstId;
    }
    clock.step = 0;
    for (let count = future.listFirst(due); count > 0;) this.enter(due[--count]);
    return this.takeImminent();
  };

  private readonly takeImminent = (): number => {
    const { clock } = this.execution;
    while (this.imminent.sizes[phaseOf(clock.step)] === 0) clock.step++;
    return this.imminent.takeLeast(phaseOf(clock.step));
  };

  /** Files a model under its next time. It must not be among the imminent. */
  private readonly enter = (rank: number): void => {
    const { timetable, clock } = this.execution;
    if (timetable.nextTimes[rank] !== clock.now) return this.future.update(rank);
    this.imminent.add(phaseOf(timetable.nextSteps[rank]), rank);
  };

  private leave(rank: number): void {
    this.imminent.delete(phaseOf(this.execution.timetable.nextSteps[rank]), rank);
  }
}
