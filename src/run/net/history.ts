import { NET_OBJECT_KINDS, NetEvent, NetObstacle } from "../../sim/ports/records";
import { countWhile } from "../../sim/ports/search";
import type { Series } from "../record";

/** An object of an information net, as a turn left it. Others are referred to by id, and may have been removed since. */
export interface ObjectState {
  readonly id: number;
  readonly name: string;
  readonly kind: (typeof NET_OBJECT_KINDS)[number];
  /** Any value but a number or a boolean is described in a text. */
  readonly value: number | boolean | string | undefined;
  readonly changedAt: number | undefined;
  /** What it has read so far, and whether it still does. */
  readonly inputs: ReadonlyMap<number, boolean>;
  /** The variables that a process has set so far. */
  readonly written: readonly number[];
  /** For a process that is alive: its place in the order of suspension. */
  readonly place: number | undefined;
  readonly holdEnd: number | undefined;
  readonly isBarred: boolean;
  readonly awaitsCondition: boolean;
}

export interface NetState {
  /** By id, in the order of creation. */
  objects: Map<number, ObjectState>;
  /** Of the latest turn. */
  time: number | undefined;
  /** Ready is empty after every turn. These passed through it in that instant: the first of so many stretches. */
  ran: string[];
  stretches: number;
  /** How many rows of the record it includes. */
  rows: number;
}

const MOST_RAN = 200;
/** Going back replays no more rows than this, or than this many for each object. */
const CHECKPOINT_ROWS = 20_000;
const CHECKPOINT_ROWS_PER_OBJECT = 20;

const copyOf = (state: NetState): NetState => ({ ...state, objects: new Map(state.objects), ran: [...state.ran] });
const unlessNegative = (value: number) => (value < 0 ? undefined : value);

/** Replays the record of a net's turns. */
class NetHistory {
  private readonly checkpoints: NetState[] = [{ objects: new Map(), time: undefined, ran: [], stretches: 0, rows: 0 }];
  private state = copyOf(this.checkpoints[0]);
  private shown = this.checkpoints[0];

  constructor(private readonly series: Series) {}

  at(time: number): NetState {
    const { checkpoints } = this;
    const rows = this.series.times.lastAtOrBelow(time) + 1;
    if (rows === this.shown.rows) return this.shown;
    const nearest = checkpoints[countWhile(checkpoints, (checkpoint) => checkpoint.rows <= rows) - 1];
    if (this.state.rows > rows || this.state.rows < nearest.rows) this.state = copyOf(nearest);
    const { state } = this;
    while (state.rows < rows) {
      this.apply(state.rows++);
      const gap = Math.max(CHECKPOINT_ROWS, CHECKPOINT_ROWS_PER_OBJECT * state.objects.size);
      if (state.rows >= checkpoints[checkpoints.length - 1].rows + gap) checkpoints.push(copyOf(state));
    }
    return (this.shown = copyOf(state));
  }

  private apply(row: number): void {
    const { state, series } = this;
    const event = series.columns[0].at(row) as NetEvent;
    const id = series.columns[1].at(row);
    const value = series.columns[2].at(row);
    const time = series.times.at(row);
    const object = state.objects.get(id);
    if (event === NetEvent.Turn) {
      if (state.time !== time) [state.time, state.ran, state.stretches] = [time, [], 0];
      state.stretches += value;
    } else if (event === NetEvent.Added) {
      state.objects.set(id, newObject(id, String(series.texts.get(row) ?? "?"), NET_OBJECT_KINDS[value]));
    } else if (event === NetEvent.Removed) {
      state.objects.delete(id);
    } else if (event === NetEvent.Ran) {
      if (object && state.ran.length < MOST_RAN) state.ran.push(object.name);
    } else if (object) {
      state.objects.set(id, { ...object, ...this.changeOf(object, event, value, row) });
    }
  }

  private changeOf(object: ObjectState, event: NetEvent, value: number, row: number): Partial<ObjectState> {
    const { objects } = this.state;
    const changedAt = this.series.times.at(row);
    switch (event) {
      case NetEvent.Number:
        return { value, changedAt };
      case NetEvent.Boolean:
        return { value: value === 1, changedAt };
      case NetEvent.Text:
        return { value: this.series.texts.get(row), changedAt };
      case NetEvent.Linked:
      case NetEvent.Unlinked: {
        // Forgetting removed objects keeps these short in a net where objects come and go.
        const inputs = new Map([...object.inputs].filter(([input]) => objects.has(input)));
        return { inputs: inputs.set(value, event === NetEvent.Linked) };
      }
      case NetEvent.Writes:
        return { written: [...object.written.filter((variable) => objects.has(variable)), value] };
      case NetEvent.Place:
        return { place: unlessNegative(value) };
      case NetEvent.HoldEnd:
        return { holdEnd: unlessNegative(value) };
      case NetEvent.Obstacles:
        return { isBarred: (value & NetObstacle.Continue) !== 0, awaitsCondition: (value & NetObstacle.Until) !== 0 };
      default:
        return {};
    }
  }
}

function newObject(id: number, name: string, kind: ObjectState["kind"]): ObjectState {
  return {
    id,
    name,
    kind,
    value: undefined,
    changedAt: undefined,
    inputs: new Map(),
    written: [],
    place: undefined,
    holdEnd: undefined,
    isBarred: false,
    awaitsCondition: false,
  };
}

const histories = new WeakMap<Series, NetHistory>();

/** A net once all its turns up to `time` are over. Asked again for the same turn, it gives the same object. */
export function netStateAt(turns: Series, time: number): NetState {
  let history = histories.get(turns);
  if (!history) histories.set(turns, (history = new NetHistory(turns)));
  return history.at(time);
}

/** In the order of suspension. */
export function waitingIn({ objects }: NetState): ObjectState[] {
  return [...objects.values()]
    .filter(({ place }) => place !== undefined)
    .sort((a, b) => (a.place ?? 0) - (b.place ?? 0));
}

/** The nearest other instants with a turn. */
export function turnsAround({ times }: Series, { time = 0, rows }: NetState): { before?: number; after?: number } {
  const earlier = countWhile(times, (other) => other < time);
  return {
    before: earlier > 0 ? times.at(earlier - 1) : undefined,
    after: rows < times.length ? times.at(rows) : undefined,
  };
}
