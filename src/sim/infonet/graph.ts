import { quoteAll } from "../../text/wording";
import { SimulationError } from "../devs/error";
import { Cell, type Condition, type Member, type Reader } from "./objects";

const MOST_KEPT_WAVES = 100;
export const MOST_WAVES = 10_000;
const CULPRIT_WAVES = 100;

/** Is told what happens in a net, and changes nothing. */
export interface Witness {
  /** The object is new or removed, or its value, edges or waiting may have changed. */
  touch(member: Member): void;
}

const byCreation = (a: Cell, b: Cell) => a.id - b.id;

/** A net's objects, the edges between them, and the waves that carry a change along those (Hrubý's definitions 1 to 7). */
export class Graph {
  /** In the order of creation. */
  readonly members = new Map<string, Member>();
  /** The formula or condition that is being evaluated. They never nest, since reading only gives a stored value. */
  reader: Reader | undefined = undefined;
  /** Answers in place of the stored values while a time to come is tried. */
  trial: ((cell: Cell) => unknown) | undefined = undefined;
  /** For a debugger, which sets a new list before each turn. */
  lastWaves: { marked: string[]; changed: string[] }[] | undefined = undefined;
  private marked: Cell[] = [];
  private readonly traced: Cell[] = [];
  private created = 0;
  private waves = 0;
  private evaluations = 0;

  constructor(readonly witness: Witness | undefined) {}

  nextId(): number {
    return this.created++;
  }

  add<Added extends Member>(member: Added): Added {
    const namesake = this.members.get(member.name);
    if (namesake) {
      throw new SimulationError({
        cause: `The name "${member.name}" is used twice: the net already has a ${namesake.kind} of that name.`,
        cure: "Choose another name, or remove the first with net.remove.",
      });
    }
    this.members.set(member.name, member);
    if (member instanceof Cell) this.mark(member);
    this.witness?.touch(member);
    return member;
  }

  remove(member: Member): void {
    member.isRemoved = true;
    this.members.delete(member.name);
    this.witness?.touch(member);
    if (!(member instanceof Cell)) return;
    this.link(member, []);
    for (const reader of member.readers) {
      const others = reader.inputs.filter((input) => input !== member);
      this.setInputs(reader, others);
    }
    member.readers.clear();
  }

  read(cell: Cell): unknown {
    if (this.trial) return this.trial(cell);
    if (this.reader && cell.readIn !== this.evaluations && !cell.isRemoved) {
      cell.readIn = this.evaluations;
      this.traced.push(cell);
    }
    return cell.value;
  }

  mark(cell: Cell): void {
    if (cell.isMarked) return;
    cell.isMarked = true;
    this.marked.push(cell);
  }

  /** Runs waves until nothing is marked. */
  stabilise(): void {
    const lastAllowed = this.waves + MOST_WAVES + this.members.size;
    while (this.marked.length > 0) {
      if (this.waves === lastAllowed) throw this.unstable();
      this.wave();
    }
  }

  /** Evaluates a condition. Each look does so afresh, since a function may also read what is no object of the net. */
  judge(condition: Condition): boolean {
    const holds = Boolean(this.evaluate(condition, condition.compute));
    if (holds !== condition.holds) this.witness?.touch(condition.owner);
    return (condition.holds = holds);
  }

  /** Cuts the edges into a condition that no longer counts. */
  release(condition: Condition | undefined): void {
    if (condition) this.link(condition, []);
  }

  private wave(): void {
    const due = this.marked.sort(byCreation);
    this.marked = [];
    this.waves++;
    for (const cell of due) cell.isMarked = false;
    const changed = due.filter((cell) => !cell.isRemoved && this.reeval(cell));
    if (this.lastWaves && this.lastWaves.length < MOST_KEPT_WAVES) {
      this.lastWaves.push({ marked: due.map(({ name }) => name), changed: changed.map(({ name }) => name) });
    }
    for (const cell of changed) {
      for (const reader of cell.readers) if (reader instanceof Cell) this.mark(reader);
    }
  }

  private reeval(cell: Cell): boolean {
    if (cell.compute) cell.value = this.evaluate(cell, cell.compute);
    if (cell.value === cell.previous) return false;
    cell.previous = cell.value;
    cell.changedIn = this.waves;
    this.witness?.touch(cell);
    return true;
  }

  private evaluate(reader: Reader, compute: () => unknown): unknown {
    const { traced } = this;
    this.evaluations++;
    this.reader = reader;
    try {
      const value = compute();
      if (!isSameList(traced, reader.inputs)) this.link(reader, [...traced]);
      return value;
    } finally {
      this.reader = undefined;
      // Popping keeps the list's storage, which setting its length would give up.
      while (traced.length > 0) traced.pop();
    }
  }

  private link(reader: Reader, inputs: readonly Cell[]): void {
    for (const input of reader.inputs) input.readers.delete(reader);
    for (const input of inputs) input.readers.add(reader);
    this.setInputs(reader, inputs);
  }

  private setInputs(reader: Reader, inputs: readonly Cell[]): void {
    reader.inputs = inputs;
    this.witness?.touch(reader instanceof Cell ? reader : reader.owner);
  }

  private unstable(): SimulationError {
    const restless = [...this.members.values()]
      .filter((member) => member instanceof Cell && member.changedIn > this.waves - CULPRIT_WAVES)
      .map(({ name }) => name);
    return new SimulationError({
      cause: `The net does not stabilise: after ten thousand waves, ${quoteAll(restless, "and", Infinity)} still ${restless.length === 1 ? "changes" : "change"}.`,
      cure: "Break the cycle of formulas, for instance with a variable that a process sets.",
    });
  }
}

export function isSameList(a: ArrayLike<unknown>, b: ArrayLike<unknown>): boolean {
  if (a.length !== b.length) return false;
  for (let index = 0; index < a.length; index++) if (!isSame(a[index], b[index])) return false;
  return true;
}

/** As `===`, but a NaN that stays is no news. */
export function isSame(a: unknown, b: unknown): boolean {
  return a === b || Object.is(a, b);
}
