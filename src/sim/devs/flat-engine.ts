import { PHASE_COUNT, phaseOf } from "./clock";
import { Engine } from "./engine";
import type { Execution } from "./execution";
import { type AtomicModel, CoupledModel, type Endpoint } from "./model";
import { RankSet } from "./rank-set";
import type { Ticks } from "./time";
import { TimeHeap } from "./time-heap";
import type { Timing } from "./timing";

/** Every coupling, followed through all borders to the atomic inputs where it ends. */
class DeliveryTable {
  /** By rank: the index in `firstDelivery` of the model's first output. */
  readonly firstOutput: Int32Array;
  /** By output, with one more at the end: where its deliveries start in `receivers` and `ports`. */
  readonly firstDelivery: number[] = [];
  readonly receivers: Timing[] = [];
  readonly ports: number[] = [];

  constructor(atomics: readonly AtomicModel[]) {
    this.firstOutput = new Int32Array(atomics.length);
    for (const atomic of atomics) {
      this.firstOutput[atomic.timing.rank] = this.firstDelivery.length;
      atomic.outputs.forEach((_, port) => {
        this.firstDelivery.push(this.receivers.length);
        this.follow(atomic.routes[port], atomic.parent);
      });
    }
    this.firstDelivery.push(this.receivers.length);
  }

  private follow(routes: readonly Endpoint[] | undefined, holder: CoupledModel | undefined): void {
    for (const { model, port } of routes ?? []) {
      if (model === holder) this.follow(model.routes[port], model.parent);
      else if (model instanceof CoupledModel) this.follow(model.inwardRoutes[port], model);
      else {
        this.receivers.push(model.timing);
        this.ports.push(port);
      }
    }
  }
}

/** The fast engine. It makes the hierarchy's choices without its messages: of the due models, the lowest rank. */
export class FlatEngine extends Engine {
  private readonly deliveries: DeliveryTable;
  private readonly future: TimeHeap;
  /** The models due in this instant, by phase. Each waits for that phase's next occurrence. */
  private readonly imminent: RankSet[];
  private imminentCount = 0;
  /** By rank. */
  private readonly timings: Timing[];

  constructor(execution: Execution) {
    super(execution);
    const { atomics } = execution;
    this.deliveries = new DeliveryTable(atomics);
    this.future = new TimeHeap(atomics.length);
    this.imminent = Array.from({ length: PHASE_COUNT }, () => new RankSet(atomics.length));
    this.timings = atomics.map(({ timing }) => timing);
    for (const timing of this.timings) this.enter(timing);
  }

  nextTime(): Ticks {
    return this.imminentCount > 0 ? this.execution.clock.now : this.future.firstTime;
  }

  cycle(): void {
    const { execution, imminent } = this;
    const { clock, outbox } = execution;
    if (this.imminentCount === 0) this.beginInstant();
    while (imminent[phaseOf(clock.step)].size === 0) clock.step++;
    const sender = this.timings[imminent[phaseOf(clock.step)].least()];

    this.leave(sender);
    execution.fire(sender);
    this.enter(sender);

    const { firstOutput, firstDelivery, receivers, ports } = this.deliveries;
    for (let emit = 0; emit < outbox.count; emit++) {
      const output = firstOutput[sender.rank] + outbox.ports[emit];
      for (let delivery = firstDelivery[output]; delivery < firstDelivery[output + 1]; delivery++) {
        const receiver = receivers[delivery];
        if (receiver.nextTime === clock.now) this.leave(receiver);
        execution.deliver(receiver, ports[delivery], outbox.values[emit], outbox.causes[emit]);
        this.enter(receiver);
      }
    }
  }

  private beginInstant(): void {
    const { clock } = this.execution;
    clock.now = this.future.firstTime;
    clock.step = 0;
    while (this.future.firstTime === clock.now) this.enter(this.timings[this.future.firstId]);
  }

  /** Files a model under its next time. It must not be among the imminent. */
  private enter(timing: Timing): void {
    if (timing.nextTime === this.execution.clock.now) {
      this.future.delete(timing.rank);
      this.imminent[phaseOf(timing.nextStep)].add(timing.rank);
      this.imminentCount++;
    } else {
      this.future.set(timing.rank, timing.nextTime);
    }
  }

  private leave(timing: Timing): void {
    this.imminent[phaseOf(timing.nextStep)].delete(timing.rank);
    this.imminentCount--;
  }
}
