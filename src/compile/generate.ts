import type { Branch, Held, State, Term } from "../blocks/terms";
import type { Corners, Equations } from "../sim/continuous/equations";
import { TICKS_PER_SECOND } from "../sim/devs/time";
import type { HeldSignal, Reader, Trajectory, VectorReader } from "../sim/ports/signal";
import type { System } from "./partition";
import { coneOf, cornersOf } from "./signals";

/** Where the leaves of terms get their values in this run. */
export interface Leaves {
  signalOf(term: Held): HeldSignal;
  trajectoryOf(term: State): { trajectory: Trajectory; index: number };
}

function missing(): never {
  throw new Error("A term reads a signal where there are none.");
}

export const NO_LEAVES: Leaves = { signalOf: missing, trajectoryOf: missing };

/** The straight-line code of one function, and the objects that it refers to. */
class Listing {
  readonly captured: unknown[] = [];
  private readonly capturedNames = new Map<unknown, string>();
  private readonly names = new Map<Term, string>();
  private readonly lines: string[] = [];

  constructor(
    private readonly leaves: Leaves,
    private readonly spell: { state: (term: State) => string; side?: (term: Branch, test: string) => string },
  ) {}

  capture(object: unknown): string {
    let name = this.capturedNames.get(object);
    if (!name) this.capturedNames.set(object, (name = `c${this.captured.push(object) - 1}`));
    return name;
  }

  /** Adds the code that computes the terms, and returns their names in it. */
  compute(terms: readonly Term[]): string[] {
    for (const term of coneOf(terms)) this.names.set(term, this.name(term));
    return terms.map((term) => this.names.get(term) ?? "");
  }

  source(parameters: string, ending: string): string {
    const captures = this.captured.map((_, index) => `const c${index} = captured[${index}];`);
    return `${captures.join("\n")}\nreturn (${parameters}) => {\n${this.lines.join("\n")}\n${ending}\n};`;
  }

  private name(term: Term): string {
    const args = term.args.map((argument) => this.names.get(argument));
    switch (term.kind) {
      case "constant":
        return term.tuned
          ? this.bind(`${this.capture(term.tuned.signal.values)}[${term.tuned.element}]`)
          : `(${term.value})`;
      case "captured":
        return this.capture(term.value);
      case "pending":
      case "link":
        return args[0] ?? "";
      case "time":
        return "t";
      case "held":
        return this.bind(`${this.capture(this.leaves.signalOf(term).values)}[${term.element}]`);
      case "state":
        return this.bind(this.spell.state(term));
      case "formula":
        return this.bind(term.parts.map((part, index) => part + (args[index] ?? "")).join(""));
      case "branch": {
        const test = `${args[0]} >= 0`;
        return this.bind(`${this.spell.side?.(term, test) ?? test} ? ${args[1]} : ${args[2]}`);
      }
    }
  }

  private bind(expression: string): string {
    const name = `v${this.lines.length}`;
    this.lines.push(`const ${name} = ${expression};`);
    return name;
  }
}

/** Turns terms into functions. Generated code is several times faster than composed closures. */
export class Generator {
  /** Copies of a subsystem give the same text, and so share one compiled function. */
  private readonly compiled = new Map<string, (captured: unknown[]) => unknown>();

  constructor(private readonly leaves: Leaves) {}

  reader(term: Term): Reader {
    return this.readerOf([term], "time", ([name]) => `return ${name};`) as Reader;
  }

  vectorReader(terms: readonly Term[]): VectorReader {
    return this.readerOf(terms, "time, out", storeAll) as VectorReader;
  }

  equations({ members }: System): Equations {
    const rates = members.map(({ state }) => state.rate);
    const indexes = new Map(members.map(({ state }, index) => [state, index]));

    const branches = cornersOf(rates);
    const places = new Map(branches.map((branch, index) => [branch, index]));
    const sides = new Uint8Array(branches.length);

    const generate = (terms: readonly Term[], mode: "keep sides" | "choose sides"): unknown => {
      const listing: Listing = new Listing(this.leaves, {
        state: (term) => `x[${indexes.get(term)}]`,
        side(term, test) {
          if (!places.has(term)) return test;
          const side = `${listing.capture(sides)}[${places.get(term)}]`;
          return mode === "keep sides" ? `${side} === 1` : `(${side} = ${test} ? 1 : 0) === 1`;
        },
      });
      const names = listing.compute(terms);
      return this.instantiate(listing, "t, x, out", mode === "keep sides" ? storeAll(names) : "");
    };

    return {
      states: members.map(({ state, part }) => ({ path: part.path, initial: state.initial, governor: state.governor })),
      derivatives: generate(rates, "keep sides") as Equations["derivatives"],
      corners:
        branches.length === 0
          ? undefined
          : {
              paths: branches.map(({ path }) => path),
              sides,
              chooseSides: generate(branches, "choose sides") as Corners["chooseSides"],
              guards: generate(
                branches.map(({ args }) => args[0]),
                "keep sides",
              ) as Corners["guards"],
            },
    };
  }

  private readerOf(terms: readonly Term[], parameters: string, ending: (names: string[]) => string): unknown {
    const listing: Listing = new Listing(this.leaves, {
      state: (term) => {
        const { trajectory, index } = this.leaves.trajectoryOf(term);
        return `${listing.capture(trajectory)}.stateAt(${index}, time)`;
      },
    });
    return this.instantiate(listing, `${parameters}, t = time / ${TICKS_PER_SECOND}`, ending(listing.compute(terms)));
  }

  private instantiate(listing: Listing, parameters: string, ending: string): unknown {
    const source = listing.source(parameters, ending);
    let make = this.compiled.get(source);
    // oxlint-disable-next-line typescript/no-implied-eval -- The text holds only blocks' own formulas and numbers.
    if (!make) this.compiled.set(source, (make = new Function("captured", source) as (captured: unknown[]) => unknown));
    return make(listing.captured);
  }
}

function storeAll(names: readonly string[]): string {
  return names.map((name, index) => `out[${index}] = ${name};`).join("\n");
}
