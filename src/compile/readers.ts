import type { State, Term } from "../blocks/terms";
import type { Tolerances } from "../sim/continuous/equations";
import { Solution } from "../sim/continuous/solution";
import { Solver } from "../sim/continuous/solver";
import { type Seconds, type Ticks, toTicks } from "../sim/devs/time";
import type { Probe } from "../sim/ports/scope";
import { HeldSignal } from "../sim/ports/signal";
import { Generator } from "./generate";
import { labelOf, type Output, type Part } from "./netlist";
import type { System } from "./partition";
import { coneOf, termsAt, termsOf } from "./signals";

/** What some terms depend on. */
export interface Dependencies {
  /** Atomic models' outputs. */
  outputs: Output[];
  solvers: Solver[];
  /** The longest gap between two looks at them that will not miss a feature. */
  spacing: Ticks;
}

/** For a sine, that is about a quarter of a period. */
const TIME_SCALES_PER_STEP = 3;

function timeScaleOf(cone: readonly Term[]): Seconds {
  return cone.reduce(
    (least, term) => Math.min(least, (term.kind === "formula" && term.timeScale) || Infinity),
    Infinity,
  );
}

/** The signals of one run: where their values are kept, and the functions that read them. */
export class RunSignals {
  readonly generator = new Generator({
    signalOf: ({ output }) => this.signalOf(output as Output),
    trajectoryOf: (term) => {
      const { solver, index } = this.solverOf(term);
      return { trajectory: solver.solution, index };
    },
  });
  private readonly held = new Map<Output, HeldSignal>();
  private readonly solved = new Map<State, { solver: Solver; index: number }>();

  constructor(private readonly eventStep: Seconds) {}

  signalOf(output: Output): HeldSignal {
    let signal = this.held.get(output);
    if (!signal) this.held.set(output, (signal = new HeldSignal(output.width)));
    return signal;
  }

  createSolver(system: System, tolerances: Tolerances): Solver {
    const { members } = system;
    const cone = coneOf(members.map(({ state }) => state.rate));
    const pace = { probeSpacing: this.spacingOf(cone), longestStep: TIME_SCALES_PER_STEP * timeScaleOf(cone) };
    const solution = new Solution(this.generator.equations(system), tolerances, pace);
    const solver = new Solver({ path: members[0].part.path, role: "solver" }, solution);
    members.forEach(({ state }, index) => this.solved.set(state, { solver, index }));
    return solver;
  }

  dependenciesOf(terms: readonly Term[]): Dependencies {
    const cone = coneOf(terms);
    const outputs = new Set<Output>();
    const solvers = new Set<Solver>();
    for (const term of cone) {
      if (term.kind === "held") outputs.add(term.output as Output);
      else if (term.kind === "state") solvers.add(this.solverOf(term).solver);
    }
    return { outputs: [...outputs], solvers: [...solvers], spacing: this.spacingOf(cone) };
  }

  probe({ inputs, level }: Part): Probe {
    const terms = inputs.flatMap((input) => termsAt(input));
    const labels = inputs.flatMap(({ sources, name }) => {
      const named = sources.flatMap((source) =>
        termsOf(source).map((_, index) => labelOf(source, level) + (source.width > 1 ? `[${index + 1}]` : "")),
      );
      return named.length > 0 ? named : [name];
    });
    return this.probeOf(terms, labels);
  }

  probeOutputs({ outputs }: Part): Probe {
    return this.probeOf(
      outputs.flatMap(termsOf),
      outputs.flatMap((output) => termsOf(output).map(() => output.name)),
    );
  }

  private probeOf(terms: readonly Term[], labels: readonly string[]): Probe {
    const { outputs, solvers, spacing } = this.dependenciesOf(terms);
    return {
      columns: terms.map((term, index) => ({ label: labels[index], held: !term.isSmooth })),
      read: this.generator.vectorReader(terms),
      sources: [...outputs.map((output) => this.signalOf(output)), ...solvers.map(({ solution }) => solution)],
      spacing,
    };
  }

  private solverOf(state: State): { solver: Solver; index: number } {
    const found = this.solved.get(state);
    if (!found) throw new Error("A state is read before its solver exists.");
    return found;
  }

  private spacingOf(cone: readonly Term[]): Ticks {
    return Math.max(1, toTicks(Math.min(this.eventStep, timeScaleOf(cone))));
  }
}
