import type { Observer } from "../devs/observers";
import { after, Cadence, NEVER, type Seconds, tickAfter, tickBefore, type Ticks, TICKS_PER_SECOND } from "../devs/time";
import type { RunContext } from "./context";
import type { SeriesWriter } from "./recorder";
import type { ColumnInfo } from "./records";
import type { SignalSource, VectorReader } from "./signal";

/** Some signals, as an observer gets them. */
export interface Probe {
  columns: ColumnInfo[];
  read: VectorReader;
  /** All that they depend on, apart from time. */
  sources: SignalSource[];
  /** The longest gap between looks that will not miss a feature of a smooth signal. */
  spacing: Ticks;
}

/** How far a straight line between two rows may stray from the curve, as a share of the signal's range so far. */
const CURVE_TOLERANCE = 1e-3;
const MOST_HALVINGS = 6;
const GAUGE_ROWS = 1000;
const MOST_GAUGE_ROWS = 100_000;
/** Ten frames a second are enough to draw motion from. */
export const MOTION_GAP: Ticks = TICKS_PER_SECOND / 10;

abstract class Scope implements Observer {
  protected readonly series: SeriesWriter;
  protected readonly wake: (now: Ticks) => void;

  constructor(
    protected readonly context: RunContext,
    path: readonly string[],
    protected readonly probe: Probe,
    kind: "signal" | "gauge" = "signal",
  ) {
    this.series = context.recorder.series({ kind, path, columns: probe.columns });
    this.wake = context.observers.add(this);
  }

  /** Records what is due, and returns the time of the next look. */
  protected abstract look(time: Ticks): Ticks;

  observe(time: Ticks): Ticks {
    return this.series.isRecorded ? this.look(time) : NEVER;
  }

  protected newRow(): Float64Array {
    return new Float64Array(this.probe.columns.length);
  }
}

/** A row at every multiple of the sample time. */
class SampledScope extends Scope {
  private readonly row = this.newRow();
  private taken = 0;

  constructor(
    context: RunContext,
    path: readonly string[],
    probe: Probe,
    private readonly samples: Cadence,
  ) {
    super(context, path, probe);
  }

  protected look(time: Ticks): Ticks {
    this.probe.read(time, this.row);
    this.series.appendRow(time, this.row);
    return Math.max(this.samples.at(++this.taken), tickAfter(time));
  }
}

/** About a thousand rows in a run, however long that turns out to be. */
class Gauge extends Scope {
  readonly looksAtEnd = true;
  private readonly row = this.newRow();

  constructor(
    context: RunContext,
    path: readonly string[],
    probe: Probe,
    private readonly longestGap: Ticks,
  ) {
    super(context, path, probe, "gauge");
  }

  protected look(time: Ticks): Ticks {
    const { stopTime } = this.context.clock;
    this.probe.read(time, this.row);
    this.series.appendRow(time, this.row);
    const span = stopTime === NEVER ? Math.max(time, TICKS_PER_SECOND) : stopTime;
    const next = after(
      time,
      Math.ceil(Math.max(Math.min(span / GAUGE_ROWS, this.longestGap), span / MOST_GAUGE_ROWS)) || 1,
    );
    return time < stopTime ? Math.min(next, stopTime) : next;
  }
}

/** For stepwise signals: a row at time 0 and at every change. */
class ChangeScope extends Scope {
  private row = this.newRow();
  private previous = this.newRow();

  constructor(context: RunContext, path: readonly string[], probe: Probe, kind?: "gauge") {
    super(context, path, probe, kind);
    for (const source of probe.sources) source.beforeChange(() => this.wake(context.clock.now));
  }

  protected look(time: Ticks): Ticks {
    const { row, previous } = this;
    this.probe.read(time, row);
    if (time === 0 || row.some((value, column) => !Object.is(value + 0, previous[column] + 0))) {
      this.series.appendRow(time, row);
      [this.row, this.previous] = [previous, row];
    }
    return NEVER;
  }
}

/** For smooth signals: a row at every change and solver step, and between them as many as the curve needs. */
class CurveScope extends Scope {
  readonly looksAtEnd = true;
  private readonly last = this.newRow();
  private lastTime: Ticks = 0;
  /** The values one tick before `tracedTo`, which are recorded only if a jump follows. */
  private readonly before = this.newRow();
  private tracedTo: Ticks = 0;
  private readonly settled = this.newRow();
  private readonly middles = Array.from({ length: MOST_HALVINGS }, () => this.newRow());
  private readonly least = this.newRow().fill(Infinity);
  private readonly greatest = this.newRow().fill(-Infinity);

  constructor(context: RunContext, path: readonly string[], probe: Probe) {
    super(context, path, probe);
    const onChange = () => {
      const { now } = context.clock;
      if (!this.series.isRecorded) return;
      this.traceTo(now);
      this.wake(now);
    };
    for (const source of probe.sources) source.beforeChange(onChange);
  }

  protected look(time: Ticks): Ticks {
    this.traceTo(time);
    this.probe.read(time, this.settled);
    const justBefore = tickBefore(time);
    if (justBefore > this.lastTime && this.strays(this.settled, this.before, this.before)) {
      this.record(justBefore, this.before);
    }
    this.record(time, this.settled);
    const next = after(time, this.probe.spacing);
    const { stopTime } = this.context.clock;
    return time < stopTime ? Math.min(next, stopTime) : next;
  }

  private traceTo(time: Ticks): void {
    if (time === this.tracedTo) return;
    this.tracedTo = time;
    this.probe.read(tickBefore(time), this.before);
    this.widenRange(this.before);
    this.refine(tickBefore(time), this.before, 0);
  }

  /** Records the rows that are needed between the last one and `end`. */
  private refine(end: Ticks, endValues: Float64Array, depth: number): void {
    const time = Math.floor((this.lastTime + end) / 2);
    if (depth === MOST_HALVINGS || time <= this.lastTime || time >= end) return;
    const middle = this.middles[depth];
    this.probe.read(time, middle);
    if (!this.strays(middle, this.last, endValues)) return;
    this.refine(time, middle, depth + 1);
    this.record(time, middle);
    this.refine(end, endValues, depth + 1);
  }

  /** Whether `values` lie visibly off the midpoint of the other two, in a smooth column. */
  private strays(values: Float64Array, from: Float64Array, to: Float64Array): boolean {
    const { least, greatest } = this;
    const { columns } = this.probe;
    for (let column = 0; column < columns.length; column++) {
      const value = values[column];
      const allowed = CURVE_TOLERANCE * (greatest[column] - least[column]) + 1e-12 * Math.abs(value);
      if (Math.abs(value - (from[column] + to[column]) / 2) > allowed && !columns[column].held) return true;
    }
    return false;
  }

  private record(time: Ticks, values: Float64Array): void {
    this.series.appendRow(time, values);
    this.last.set(values);
    this.lastTime = time;
    this.widenRange(values);
  }

  private widenRange(values: Float64Array): void {
    for (let column = 0; column < values.length; column++) {
      const value = values[column];
      if (!Number.isFinite(value)) continue;
      this.least[column] = Math.min(this.least[column], value);
      this.greatest[column] = Math.max(this.greatest[column], value);
    }
  }
}

/** Records the probe's signals under `path`. */
export function attachScope(
  context: RunContext,
  path: readonly string[],
  probe: Probe,
  sampleTime: Seconds | undefined,
): void {
  if (sampleTime !== undefined) new SampledScope(context, path, probe, new Cadence(0, sampleTime));
  else if (probe.columns.every(({ held }) => held)) new ChangeScope(context, path, probe);
  else new CurveScope(context, path, probe);
}

/** Records the probe's signals coarsely, for a block's face or the World view, if details are wanted. */
export function attachGauge(context: RunContext, path: readonly string[], probe: Probe, longestGap = NEVER): void {
  if (!context.recorder.wantsDetails) return;
  if (probe.columns.every(({ held }) => held)) new ChangeScope(context, path, probe, "gauge");
  else new Gauge(context, path, probe, longestGap);
}
