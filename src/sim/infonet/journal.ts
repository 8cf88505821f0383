import { describeValue } from "../../text/wording";
import type { Clock } from "../devs/clock";
import { toSeconds } from "../devs/time";
import type { RunContext } from "../ports/context";
import type { SeriesWriter } from "../ports/recorder";
import { NET_OBJECT_KINDS, NetEvent, NetObstacle } from "../ports/records";
import { snapshot } from "../ports/snapshot";
import { isSame, type Witness } from "./graph";
import type { Cell, Member, Process } from "./objects";

const COLUMNS = ["event", "object", "value"].map((label) => ({ label, held: true }));
/** Of the stretches of one turn, no more are recorded one by one. */
const MOST_STRETCHES = 200;

/** What the record says of an object so far. */
interface Entry {
  value: unknown;
  inputs: ReadonlySet<Cell>;
  place: number;
  holdEnd: number;
  obstacles: number;
}

/** Records, at the end of each turn, what that has changed. */
export class Journal implements Witness {
  private readonly entries = new WeakMap<Member, Entry>();
  private readonly touched = new Set<Member>();
  private readonly written = new WeakMap<Process, WeakSet<Cell>>();
  private firstWrites: [process: number, variable: number][] = [];
  private stretches: Process[] = [];
  private stretchCount = 0;

  /** Undefined unless details are recorded. */
  static of({ recorder, clock }: RunContext, path: readonly string[]): Journal | undefined {
    if (!recorder.wantsDetails) return undefined;
    return new Journal(recorder.series({ kind: "turns", path, columns: COLUMNS }), clock);
  }

  private constructor(
    private readonly series: SeriesWriter,
    private readonly clock: Clock,
  ) {}

  touch(member: Member): void {
    // The clock is left out until something reads it.
    if (member.kind !== "clock" || member.readers.size > 0 || this.entries.has(member)) this.touched.add(member);
  }

  ran(process: Process): void {
    if (this.stretchCount++ < MOST_STRETCHES) this.stretches.push(process);
  }

  wrote(process: Process, variable: Cell): void {
    let written = this.written.get(process);
    if (!written) this.written.set(process, (written = new WeakSet()));
    if (written.has(variable)) return;
    written.add(variable);
    this.firstWrites.push([process.id, variable.id]);
  }

  endTurn(): void {
    const { touched } = this;
    for (const member of touched) this.entryOf(member);
    this.note(NetEvent.Turn, -1, this.stretchCount);
    for (const { id } of this.stretches) this.note(NetEvent.Ran, id);
    for (const [process, variable] of this.firstWrites) this.note(NetEvent.Writes, process, variable);
    for (const member of touched) {
      const entry = this.entryOf(member);
      if (member.isRemoved) this.note(NetEvent.Removed, member.id);
      else if (member.kind === "process") this.noteProcess(member, entry);
      else this.noteCell(member, entry);
    }
    touched.clear();
    this.firstWrites = [];
    this.stretches = [];
    this.stretchCount = 0;
  }

  private entryOf(member: Member): Entry {
    let entry = this.entries.get(member);
    if (entry) return entry;
    entry = { value: undefined, inputs: new Set(), place: -1, holdEnd: -1, obstacles: 0 };
    this.entries.set(member, entry);
    this.touched.add(member);
    this.note(NetEvent.Added, member.id, NET_OBJECT_KINDS.indexOf(member.kind));
    this.series.annotate(this.clock.now, member.name);
    return entry;
  }

  private noteCell({ id, value, inputs }: Cell, entry: Entry): void {
    this.noteInputs(id, inputs, entry);
    if (isSame(value, entry.value)) return;
    entry.value = value;
    if (typeof value === "number") return this.note(NetEvent.Number, id, value);
    if (typeof value === "boolean") return this.note(NetEvent.Boolean, id, Number(value));
    this.note(NetEvent.Text, id);
    this.series.annotate(this.clock.now, describeValue(snapshot(value)));
  }

  private noteProcess(process: Process, entry: Entry): void {
    const { id, isAlive } = process;
    const inputs = new Set(process.conditions.flatMap((condition) => condition.inputs));
    this.noteInputs(id, [...inputs], entry);
    const place = isAlive ? process.order : -1;
    const holdEnd = process.holdEnd === undefined ? -1 : toSeconds(process.holdEnd);
    const obstacles =
      (isAlive && process.continue?.holds === false ? NetObstacle.Continue : 0) |
      (process.until?.holds === false ? NetObstacle.Until : 0);
    if (place !== entry.place) this.note(NetEvent.Place, id, (entry.place = place));
    if (holdEnd !== entry.holdEnd) this.note(NetEvent.HoldEnd, id, (entry.holdEnd = holdEnd));
    if (obstacles !== entry.obstacles) this.note(NetEvent.Obstacles, id, (entry.obstacles = obstacles));
  }

  private noteInputs(id: number, inputs: readonly Cell[], entry: Entry): void {
    const known = entry.inputs;
    if (inputs.length === known.size && inputs.every((input) => known.has(input))) return;
    entry.inputs = new Set(inputs);
    for (const input of known) if (!entry.inputs.has(input)) this.note(NetEvent.Unlinked, id, input.id);
    for (const input of inputs) {
      if (known.has(input)) continue;
      this.entryOf(input);
      this.note(NetEvent.Linked, id, input.id);
    }
  }

  private note(event: NetEvent, object: number, value = 0): void {
    this.series.appendRow(this.clock.now, [event, object, value]);
  }
}
