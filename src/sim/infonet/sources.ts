import type { Clock } from "../devs/clock";
import { NEVER, type Ticks, toSeconds } from "../devs/time";
import type { NamedSignal } from "../ports/named-signal";
import type { Outlook } from "../ports/watch";
import { type Graph, isSame, isSameList } from "./graph";
import { Cell } from "./objects";

/** A successor of no-event: a signal or the clock. */
export class Source {
  readonly cell: Cell;
  /** The latest input, which is the value of an event output or a log. */
  received: unknown = 0;
  /** Undefined unless it moves between inputs. */
  readonly outlook: Outlook | undefined;
  private readonly elements: Float64Array;

  constructor(
    id: number,
    name: string,
    kind: "signal" | "clock",
    private readonly signal: NamedSignal,
    clock: Clock,
  ) {
    this.elements = new Float64Array(signal.kind === "read" ? signal.width : 1);
    this.outlook = signal.kind === "read" ? signal.outlook : undefined;
    const initial = this.elements.length === 1 ? 0 : Array.from(this.elements);
    this.cell = new Cell(id, name, kind, initial, () => this.valueAt(clock.now));
  }

  get exists(): boolean {
    return this.signal.kind === "read" || this.signal.exists();
  }

  valueAt(time: Ticks): unknown {
    const { signal, elements } = this;
    if (signal.kind === "sent") return this.received;
    signal.read(time, elements);
    if (elements.length === 1) return elements[0];
    // A new list would count as a change.
    return isSameList(elements, this.cell.value as number[]) ? this.cell.value : Array.from(elements);
  }

  /** Whether it is stepwise, and no longer has the value that the net knows. */
  hasStepped(now: Ticks): boolean {
    return !this.outlook && !this.cell.isRemoved && !isSame(this.valueAt(now), this.cell.value);
  }
}

/** `net.now`, which is a smooth signal that is known for ever. */
export function clockSource(graph: Graph, clock: Clock, spacing: Ticks): Source {
  const signal: NamedSignal = {
    kind: "read",
    width: 1,
    read: (time, values) => void (values[0] = toSeconds(time)),
    outlook: { spacing, horizon: () => NEVER, isStill: () => false },
  };
  return new Source(graph.nextId(), "net.now", "clock", signal, clock);
}
