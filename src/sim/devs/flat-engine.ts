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
    const { execution, imminent } = this;
    const { clock, outbox } = execution;
    const { nextTimes } = execution.timetable;
    const { firstOutput, firstDelivery, receivers, ports } = this.deliveries;
    if (this.imminentCount === 0) this.beginInstant();
    let done = 0;
    for (; done < most && this.imminentCount > 0; done++) {
      while (imminent[phaseOf(clock.step)].size === 0) clock.step++;
      const sender = imminent[phaseOf(clock.step)].takeLeast();
      this.imminentCount--;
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
    }
    return done;
  }

  private beginInstant(): void {
    const { due, future } = this;
    const { clock } = this.execution;
    clock.now = future.firstTime;
    clock.step = 0;
    for (let count = future.listFirst(due); count > 0;) this.enter(due[--count]);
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
