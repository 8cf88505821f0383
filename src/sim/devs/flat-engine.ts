import { PHASE_COUNT, phaseOf } from "./clock";
import { type DeliveryTable, tabulateDeliveries } from "./delivery-table";
import { Engine } from "./engine";
import type { Execution } from "./execution";
import { RankSet } from "./rank-set";
import type { Ticks } from "./time";
import { TimeHeap } from "./time-heap";

/**
 * The fast engine. It makes the hierarchy's choices without its messages: of the due models, the lowest rank. A cycle
 * allocates nothing.
 */
export class FlatEngine extends Engine {
  private readonly deliveries: DeliveryTable;
  /** Asked only between instants. So an imminent model keeps its old place, which is often its next one too. */
  private readonly future: TimeHeap;
  /** The models due in this instant, by phase. Each waits for that phase's next occurrence. */
  private readonly imminent: RankSet[];
  private imminentCount = 0;
  private readonly due: Int32Array;

  constructor(execution: Execution) {
    super(execution);
    const { atomics, timetable } = execution;
    this.deliveries = tabulateDeliveries(atomics);
    this.future = new TimeHeap(timetable.nextTimes);
    this.imminent = Array.from({ length: PHASE_COUNT }, () => new RankSet(atomics.length));
    this.due = new Int32Array(atomics.length);
    for (const { rank } of atomics) this.enter(rank);
  }

  nextTime(): Ticks {
    return this.imminentCount > 0 ? this.execution.clock.now : this.future.firstTime;
  }

  protected cycles(most: number): number {
    const { execution } = this;
    const { clock, outbox } = execution;
    const { nextTimes } = execution.timetable;
    const { firstOutput, firstDelivery, receivers, ports } = this.deliveries;
    let done = 0;
    do {
      const sender = this.imminentCount > 0 ? this.takeImminent() : this.beginInstant();
      execution.fire(sender);
      this.enter(sender);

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
    } while (++done < most && (this.imminentCount > 0 || this.isCycleDue()));
    return done;
  }

  /** Returns the rank that goes first. */
  private beginInstant(): number {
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
  }

  private takeImminent(): number {
    const { clock } = this.execution;
    while (this.imminent[phaseOf(clock.step)].size === 0) clock.step++;
    this.imminentCount--;
    return this.imminent[phaseOf(clock.step)].takeLeast();
  }

  /** Files a model under its next time. It must not be among the imminent. */
  private enter(rank: number): void {
    const { timetable, clock } = this.execution;
    if (timetable.nextTimes[rank] !== clock.now) return this.future.update(rank);
    this.imminent[phaseOf(timetable.nextSteps[rank])].add(rank);
    this.imminentCount++;
  }

  private leave(rank: number): void {
    this.imminent[phaseOf(this.execution.timetable.nextSteps[rank])].delete(rank);
    this.imminentCount--;
  }
}
