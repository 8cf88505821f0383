import type { ModelDocument } from "../../model/document";
import { NEVER, type Seconds, tickBefore, toSeconds, toTicks } from "../../sim/devs/time";
import { NO_RECORD } from "../../sim/ports/budget";
import { hasEnded } from "../protocol";
import { Simulation, type SimulationOptions } from "../simulation";
import type { TraceWindow, ValuesRequest, WindowRequest } from "./trace";
import { Tracer } from "./tracer";

/** A window that is looking for a time starts afresh when it has grown to this. */
const MOST_TRANSITIONS = 4000;
/** With this many transitions to a cycle on average, going ahead in strides would overshoot. */
const STRIDE_SHARE = 1000;
const LONGEST_STRIDE = 2000;

/** Runs a model again: on the flat engine up to a window, and on the hierarchical one through it. */
export class Replay {
  private simulation: Simulation | undefined;

  constructor(
    private readonly model: ModelDocument,
    private readonly options: SimulationOptions,
  ) {}

  dispose(): void {
    this.simulation?.dispose();
    this.simulation = undefined;
  }

  /** Yields the share of the way that it has come. */
  *window(request: WindowRequest): Generator<number, TraceWindow> {
    return yield* "time" in request ? this.aroundTime(request) : this.aroundTransition(request);
  }

  /** The outputs' elements, one output after another. */
  values({ outputs, time }: ValuesRequest): number[] {
    const simulation = this.rewound((replayed) => replayed.time > time);
    simulation.advance(Infinity, time);
    return outputs.flatMap(({ path, port }) => {
      const probe = simulation.probeOf(path);
      if (!probe) return [];
      const values = new Float64Array(probe.columns.length);
      probe.read(toTicks(simulation.time), values);
      return [...values].filter((_, column) => probe.columns[column].label === port);
    });
  }

  private *aroundTransition({
    from,
    target,
    to,
  }: {
    from: number;
    target: number;
    to: number;
  }): Generator<number, TraceWindow> {
    const simulation = this.rewound(({ clock }) => clock.transitions > from);
    const { clock } = simulation;
    let boundary = clock.transitions;
    while (clock.transitions < from && !hasEnded(simulation.status)) {
      boundary = clock.transitions;
      simulation.advance(Math.min(Math.ceil((from - boundary) / STRIDE_SHARE), LONGEST_STRIDE));
      yield clock.transitions / from;
    }
    // One cycle with very many deliveries can carry it past the target.
    if (clock.transitions > Math.max(from, target - 1))
      return yield* this.aroundTransition({ from: boundary, target, to });
    const tracer = this.trace(simulation);
    yield* this.advanceWhile(simulation, () => clock.transitions < to);
    return this.finish(simulation, tracer);
  }

  private *aroundTime({
    from,
    time,
    after,
  }: {
    from: Seconds;
    time: Seconds;
    after: number;
  }): Generator<number, TraceWindow> {
    const simulation = this.rewound(({ clock }) => clock.transitions > 0 && clock.now >= toTicks(from));
    const { clock } = simulation;
    while (from > 0 && !simulation.advance(LONGEST_STRIDE, toSeconds(tickBefore(toTicks(from)))))
      yield simulation.time / from;
    const tracer = this.trace(simulation);
    let began = clock.transitions;
    yield* this.advanceWhile(simulation, () => {
      if (clock.transitions - began > MOST_TRANSITIONS) {
        began = clock.transitions;
        tracer.beginWindow();
      }
      return simulation.nextTime <= toTicks(time);
    });
    const end = clock.transitions + after;
    yield* this.advanceWhile(simulation, () => clock.transitions < end);
    return this.finish(simulation, tracer);
  }

  private *advanceWhile(simulation: Simulation, holds: () => boolean): Generator<number> {
    while (!hasEnded(simulation.status) && holds()) {
      simulation.advance(1);
      yield 1;
    }
  }

  private rewound(isPast: (simulation: Simulation) => boolean): Simulation {
    if (this.simulation && isPast(this.simulation)) this.dispose();
    this.simulation ??= new Simulation(this.model, { ...this.options, tracksLines: true, limits: NO_RECORD });
    this.simulation.useEngine("flat");
    return this.simulation;
  }

  private trace(simulation: Simulation): Tracer {
    if (!simulation.root) throw new Error("The model is not valid, so there is nothing to replay.");
    const tracer = new Tracer(simulation, simulation.root);
    tracer.beginWindow();
    return tracer;
  }

  private finish(simulation: Simulation, tracer: Tracer): TraceWindow {
    const { status, nextTime } = simulation;
    return tracer.endWindow(hasEnded(status) || nextTime === NEVER || nextTime > simulation.clock.stopTime);
  }
}
