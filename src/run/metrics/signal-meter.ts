import { after, tickBefore, type Ticks } from "../../sim/devs/time";
import type { RunContext } from "../../sim/ports/context";
import type { Probe } from "../../sim/ports/scope";
import type { Measurement } from "./measures";
import type { Meter } from "./meter";
import { NODE_SHARES, NODES, quarticThrough, valueAt } from "./polynomial";

/** How far a piece may stray from the signal: a share of its greatest magnitude so far, and what may be rounding. */
const TOLERANCE = 1e-9;
const NOISE = 1e-13;
/** Between the nodes, where a quartic strays most. */
const TEST_POINTS = [-0.38, 0.92];
/** Locating a jump takes some thirty. The limit keeps a signal that is all noise from halting the run. */
const MOST_SPLITS = 400;
const SHORTEST_PIECE: Ticks = 2;

/**
 * Cuts a smooth signal into quartics. That is the degree of the solvers' dense output, so a linear function of the
 * states needs one piece for each step. Any other is halved until the pieces fit, which also locates corners and jumps.
 */
class CurveCutter {
  private magnitude = 0;
  private splitsLeft = 0;

  constructor(
    private readonly read: (time: Ticks) => number,
    private readonly measurement: Measurement,
  ) {}

  cut(from: Ticks, to: Ticks): void {
    this.splitsLeft = MOST_SPLITS;
    this.fit(from, to);
  }

  private fit(from: Ticks, to: Ticks): void {
    // The value at `to` belongs to the next piece, since it may come after a jump.
    const half = Math.max(0, tickBefore(to) - from) / 2;
    const readAt = (x: number) => this.read(from + half * (x + 1));
    const values = NODES.map(readAt);
    if (values.every(Number.isFinite)) {
      for (const value of values) this.magnitude = Math.max(this.magnitude, Math.abs(value));
      const piece = quarticThrough(values);
      const allowed = TOLERANCE * this.magnitude + NOISE;
      if (TEST_POINTS.every((x) => Math.abs(valueAt(piece, x) - readAt(x)) <= allowed))
        return this.measurement.curve(piece, to - from);
      const middle = Math.round((from + to) / 2);
      if (to - from >= SHORTEST_PIECE && middle > from && middle < to && this.splitsLeft-- > 0) {
        this.fit(from, middle);
        return this.fit(middle, to);
      }
    }
    // A quartic through a jump would swing beyond the signal's values.
    values.forEach((value, node) => this.measurement.level(value, NODE_SHARES[node] * (to - from)));
  }
}

/** Measures a probe's one signal from `start` on. Of the values that it passes through in an instant, the last counts. */
export function signalMeter(
  { clock, observers }: RunContext,
  probe: Probe,
  start: Ticks,
  measurement: Measurement,
): Meter {
  const row = new Float64Array(1);
  function read(time: Ticks): number {
    probe.read(time, row);
    return row[0];
  }
  const cutter = probe.columns[0].held ? undefined : new CurveCutter(read, measurement);
  let tracedTo = start;
  function traceTo(time: Ticks): void {
    if (time <= tracedTo) return;
    if (cutter) cutter.cut(tracedTo, time);
    else measurement.level(read(tracedTo), time - tracedTo);
    tracedTo = time;
  }
  for (const source of probe.sources) source.beforeChange(() => traceTo(clock.now));
  if (cutter) observers.add({ observe: (time) => (traceTo(time), after(tracedTo, probe.spacing)) });
  return (end) => {
    if (end < start) return NaN;
    traceTo(end);
    measurement.level(read(end), 0);
    return measurement.result();
  };
}
