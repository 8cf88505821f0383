import type { State, Term } from "../blocks/terms";
import type { StepLimit, Tolerances } from "../sim/continuous/equations";
import type { Followed } from "../sim/continuous/followed";
import { Solution, type StateSlot } from "../sim/continuous/solution";
import { Solver } from "../sim/continuous/solver";
import { NEVER, type Seconds, type Ticks, toTicks } from "../sim/devs/time";
import type { Probe } from "../sim/ports/scope";
import { HeldSignal, type SignalSource } from "../sim/ports/signal";
import type { Outlook } from "../sim/ports/watch";
import { Generator } from "./generate";
import { labelOf, type Output, type Part } from "./netlist";
import type { System } from "./partition";
import { coneOf, cornersOf, termsAt, termsOf } from "./signals";

/** What some terms depend on. */
export interface Dependencies {
  /** Atomic models' outputs, and which of their elements. */
  outputs: Map<Output, Set<number>>;
  /** The numbers of each block on the way that follows tuning. */
  tuned: Set<HeldSignal>;
  solvers: Solver[];
  outlook: Outlook;
}

/** For a sine, that is about a quarter of a period. */
const TIME_SCALES_PER_STEP = 3;

function timeScaleOf(cone: readonly Term[]): Seconds {
  return cone.reduce(
    (least, term) => Math.min(least, (term.kind === "formula" && term.timeScale) || Infinity),
    Infinity,
  );
}

function limitsOf(cone: readonly Term[]): StepLimit[] {
  return cone.flatMap((term) => (term.kind === "formula" && term.limit) || []);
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

  constructor(
    private readonly eventStep: Seconds,
    private readonly longestStep: Seconds = Infinity,
    private readonly stopTime: Seconds = Infinity,
  ) {}

  signalOf(output: Output): HeldSignal {
    let signal = this.held.get(output);
    if (!signal) this.held.set(output, (signal = new HeldSignal(output.width)));
    return signal;
  }

  createSolver(system: System, tolerances: Tolerances): Solver {
    const { members } = system;
    const cone = coneOf(members.map(({ state }) => state.rate));
    const pace = {
      probeSpacing: this.spacingOf(cone),
      longestStep: Math.min(this.longestStep, TIME_SCALES_PER_STEP * timeScaleOf(cone)),
      limits: limitsOf(cone),
      stopTime: this.stopTime,
    };
    const solution = new Solution(this.generator.equations(system), tolerances, pace);
    const solver = new Solver({ path: members[0].part.path, role: "solver" }, solution);
    members.forEach(({ state }, index) => this.solved.set(state, { solver, index }));
    return solver;
  }

  dependenciesOf(terms: readonly Term[]): Dependencies {
    const cone = coneOf(terms);
    const outputs = new Map<Output, Set<number>>();
    const solvers = new Set<Solver>();
    const tuned = new Set<HeldSignal>();
    for (const term of cone) {
      if (term.kind === "held")
        outputs.set(term.output as Output, (outputs.get(term.output as Output) ?? new Set<number>()).add(term.element));
      else if (term.kind === "state") solvers.add(this.solverOf(term).solver);
      else if (term.kind === "constant" && term.tuned) tuned.add(term.tuned.signal);
    }
    return { outputs, tuned, solvers: [...solvers], outlook: this.outlookOf(cone, [...solvers]) };
  }

  followed(terms: readonly Term[]): Followed {
    const dependencies = this.dependenciesOf(terms);
    const corners = () => {
      const guards = cornersOf(terms).map(({ args }) => args[0]);
      return { count: guards.length, guards: this.generator.vectorReader(guards) };
    };
    return {
      read: this.generator.vectorReader(terms),
      isSmooth: terms.some(({ isSmooth }) => isSmooth),
      outlook: dependencies.outlook,
      sources: this.sourcesOf(dependencies),
      corners,
    };
  }

  slotOf(state: State): StateSlot {
    const { solver, index } = this.solverOf(state);
    return { solution: solver.solution, first: index };
  }

  probe({ inputs, level }: Part, width?: number): Probe {
    const terms = inputs.flatMap((input) => termsAt(input, width));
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

  probePorts({ inputs, outputs }: Part, width?: number): Probe {
    return this.probeOf([...inputs.flatMap((input) => termsAt(input, width)), ...outputs.flatMap(termsOf)], []);
  }

  probeOf(terms: readonly Term[], labels: readonly string[]): Probe {
    const dependencies = this.dependenciesOf(terms);
    return {
      columns: terms.map((term, index) => ({ label: labels[index] ?? "", held: !term.isSmooth })),
      read: this.generator.vectorReader(terms),
      sources: this.sourcesOf(dependencies),
      spacing: dependencies.outlook.spacing,
    };
  }

  private sourcesOf({ outputs, tuned, solvers }: Dependencies): SignalSource[] {
    return [
      ...Array.from(outputs.keys(), (output) => this.signalOf(output)),
      ...tuned,
      ...solvers.map(({ solution }) => solution),
    ];
  }

  private outlookOf(cone: readonly Term[], solvers: readonly Solver[]): Outlook {
    const limits = [
      ...limitsOf(cone),
      ...solvers.map(
        ({ solution }) =>
          () =>
            solution.horizon,
      ),
    ];
    const isTimed = cone.some(({ kind }) => kind === "time");
    return {
      spacing: this.spacingOf(cone),
      horizon: (now) => limits.reduce((least: Ticks, limit) => Math.min(least, limit(now)), NEVER),
      isStill: () => !isTimed && solvers.every(({ solution }) => solution.horizon === NEVER),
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
