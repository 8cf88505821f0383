import type { Held, State, Term } from "../blocks/terms";
import type { Code, Corners, Equations } from "../sim/continuous/equations";
import { TICKS_PER_SECOND } from "../sim/devs/time";
import type { HeldSignal, Reader, Trajectory, VectorReader } from "../sim/ports/signal";
import { Listing, type Spelling } from "./listing";
import type { System } from "./partition";
import { coneOf, cornersOf } from "./signals";

/** Where the leaves of terms get their values in this run. */
export interface Leaves {
  signalOf: (term: Held) => HeldSignal;
  trajectoryOf: (term: State) => { trajectory: Trajectory; index: number };
}

function missing(): never {
  throw new Error("A term reads a signal where there are none.");
}

export const NO_LEAVES: Leaves = { signalOf: missing, trajectoryOf: missing };

type Maker = (objects: Code["objects"]) => unknown;

const store = (name: string, index: number) => `out[${index}] = ${name};`;
const assignRate = (name: string, index: number) => `rate${index} = ${name};`;

/** Turns terms into functions. Generated code is several times faster than composed closures. */
export class Generator {
  /** Copies of a subsystem give the same text, and so share one compiled function. */
  private readonly makers = new Map<string, Maker>();

  constructor(private readonly leaves: Leaves) {}

  reader(term: Term): Reader {
    return this.readerOf([term], "time", (name) => `return ${name};`) as Reader;
  }

  /** It fills its array as it goes, so that must be none that the terms read. */
  vectorReader(terms: readonly Term[]): VectorReader {
    return this.readerOf(terms, "time, out", store) as VectorReader;
  }

  equations({ members }: System): Equations {
    const rates = members.map(({ state }) => state.rate);
    const indexes = new Map(members.map(({ state }, index) => [state, index]));
    const branches = cornersOf(rates);
    const places = new Map(branches.map((branch, index) => [branch, index]));
    const sides = new Uint8Array(branches.length);

    const sideBy =
      (spell: (side: string, test: string) => string): Spelling["side"] =>
      (term, test, listing) =>
        places.has(term) ? spell(`${listing.capture(sides)}[${places.get(term)}]`, test) : test;
    const keeping: Spelling = {
      signalOf: this.leaves.signalOf,
      state: (term) => `x[${indexes.get(term)}]`,
      side: sideBy((side) => `${side} === 1`),
    };
    const choosing: Spelling = { ...keeping, side: sideBy((side, test) => `(${side} = ${test} ? 1 : 0) === 1`) };
    const inVariables: Spelling = { ...keeping, state: (term) => `x${indexes.get(term)}` };
    const generate = (spelling: Spelling, terms: readonly Term[], use = store) =>
      this.compile(new Listing(spelling, terms, use).asFunction("t, x, out"));

    const guards = branches.map(({ args }) => args[0]);
    const corners = (): Corners => ({
      paths: branches.map(({ path }) => path),
      sides,
      chooseSides: generate(choosing, branches, () => "") as Corners["chooseSides"],
      guardedStates: coneOf(guards).flatMap((term) => indexes.get(term as State) ?? []),
      guards: generate(keeping, guards) as Corners["guards"],
    });

    return {
      states: members.map(({ state, part }) => ({ path: part.path, initial: state.initial, governor: state.governor })),
      derivatives: generate(keeping, rates) as Equations["derivatives"],
      derivativesAsCode: () => new Listing(inVariables, rates, assignRate).asStatements(),
      compile: this.compile,
      corners: branches.length === 0 ? undefined : corners(),
    };
  }

  private readerOf(terms: readonly Term[], parameters: string, use: typeof store): unknown {
    const { signalOf, trajectoryOf } = this.leaves;
    const state: Spelling["state"] = (term, listing) => {
      const { trajectory, index } = trajectoryOf(term);
      return `${listing.capture(trajectory)}.stateAt(${index}, time)`;
    };
    const listing = new Listing({ signalOf, state }, terms, use);
    return this.compile(listing.asFunction(parameters, `const t = time / ${TICKS_PER_SECOND};`));
  }

  private readonly compile = ({ text, objects }: Code): unknown => {
    const source = `const { ${Object.keys(objects).join(", ")} } = objects;\n${text}`;
    let make = this.makers.get(source);
    // oxlint-disable-next-line typescript/no-implied-eval -- The text holds only blocks' own formulas and numbers.
    if (!make) this.makers.set(source, (make = new Function("objects", source) as Maker));
    return make(objects);
  };
}
