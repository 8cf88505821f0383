import type { Ticks } from "../devs/time";
import { CrossingSearch } from "../ports/crossing";
import type { Outlook } from "../ports/watch";
import { type Graph, MOST_WAVES } from "./graph";
import { Cell, type Reader } from "./objects";
import type { Source } from "./sources";

/** What an object that moves with time would be at the time on trial. */
interface Guess {
  readonly source: Source | undefined;
  value: unknown;
  /** The pass that gave the value. */
  pass: number;
  /** It is being evaluated; and meanwhile a cycle has led back to it. */
  isOpen: boolean;
  isCyclic: boolean;
}

const newGuess = (source?: Source): Guess => ({ source, value: undefined, pass: 0, isOpen: false, isCyclic: false });

/**
 * Says when a condition or a boolean formula of a stabilised net would change because time passes. It tries times to
 * come on values of its own, so the net keeps no trace, and it evaluates only what follows a smooth signal or the clock.
 * It is good until the next turn.
 */
export class Foresight {
  private readonly guesses = new Map<Cell, Guess>();
  private readonly watched: Reader[] = [];
  /** What the watched depend on, inputs first, so that a long chain of formulas needs no deep recursion. */
  private readonly order: Cell[];
  private readonly outlooks: Outlook[];
  private readonly search: CrossingSearch;
  private time: Ticks = 0;
  private pass = 0;
  private firstPass = 0;
  private isSettled = true;

  /** Undefined if time alone can change nothing that counts. */
  static of(graph: Graph, sources: readonly Source[]): Foresight | undefined {
    if (!sources.some(({ outlook, cell }) => outlook && cell.readers.size > 0)) return undefined;
    const foresight = new Foresight(graph, sources);
    return foresight.watched.length > 0 ? foresight : undefined;
  }

  private constructor(
    private readonly graph: Graph,
    sources: readonly Source[],
  ) {
    const moving = sources.filter(({ outlook, cell }) => outlook && !cell.isRemoved);
    for (const source of moving) this.guesses.set(source.cell, newGuess(source));
    const reached = new Set<Reader>(this.guesses.keys());
    for (const reader of reached) {
      if (!(reader instanceof Cell) || typeof reader.value === "boolean") this.watched.push(reader);
      if (!(reader instanceof Cell)) continue;
      if (reader.kind === "formula") this.guesses.set(reader, newGuess());
      for (const next of reader.readers) reached.add(next);
    }
    this.order = this.inputsFirst();
    this.outlooks = moving.flatMap(({ outlook }) => outlook ?? []);
    this.search = new CrossingSearch(
      (time, values) => void (values[0] = Number(this.wouldChange(time))),
      1,
      (_, value) => value === 1,
      Math.min(...this.outlooks.map(({ spacing }) => spacing)),
    );
  }

  /** None while all that is read stands still. Otherwise all, since a trial may take a branch that reads any of them. */
  outlooksThatCount(): readonly Outlook[] {
    const moves = this.order.some((cell) => this.guesses.get(cell)?.source?.outlook?.isStill() === false);
    return moves ? this.outlooks : [];
  }

  /** The first tick in (from, to] at which something would change, or `NEVER`. */
  firstChange(from: Ticks, to: Ticks): Ticks {
    return this.search.first(from, to);
  }

  /** A fault counts as a change: if the run gets that far, the turn there meets it again, at its true time. */
  wouldChange(time: Ticks): boolean {
    this.time = time;
    this.firstPass = this.pass + 1;
    this.graph.trial = this.guess;
    try {
      // Only a cycle of formulas needs more than one pass.
      while (++this.pass - this.firstPass < MOST_WAVES) {
        this.isSettled = true;
        for (const cell of this.order) this.guess(cell);
        const differs = this.watched.some(this.differs);
        if (this.isSettled) return differs;
      }
      return true;
    } catch {
      return true;
    } finally {
      this.graph.trial = undefined;
    }
  }

  private readonly differs = (reader: Reader): boolean =>
    reader instanceof Cell ? this.guess(reader) !== reader.value : Boolean(reader.compute()) !== reader.holds;

  private readonly guess = (cell: Cell): unknown => {
    const guess = this.guesses.get(cell);
    if (!guess) return cell.value;
    if (guess.pass === this.pass) {
      guess.isCyclic ||= guess.isOpen;
      return guess.value;
    }
    if (guess.pass < this.firstPass) guess.value = cell.value;
    guess.pass = this.pass;
    guess.isCyclic = false;
    guess.isOpen = true;
    const value = guess.source ? guess.source.valueAt(this.time) : cell.compute?.();
    guess.isOpen = false;
    if (guess.isCyclic && value !== guess.value) this.isSettled = false;
    return (guess.value = value);
  };

  private inputsFirst(): Cell[] {
    const order: Cell[] = [];
    const seen = new Set<Reader>();
    const stack = this.watched.map((reader) => ({ reader, isExpanded: false }));
    for (let top = stack.pop(); top; top = stack.pop()) {
      const { reader, isExpanded } = top;
      if (isExpanded && reader instanceof Cell) order.push(reader);
      if (seen.has(reader)) continue;
      seen.add(reader);
      stack.push({ reader, isExpanded: true });
      for (const input of reader.inputs) if (this.guesses.has(input)) stack.push({ reader: input, isExpanded: false });
    }
    return order;
  }
}
