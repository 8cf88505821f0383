import { quoteAll } from "../../text/wording";
import { SimulationError } from "../devs/error";
import { type Seconds, toTicks } from "../devs/time";
import { differentiate } from "./jacobian";
import { Lu } from "./lu";

/** A solver may meet it at a trial state, and then tries a shorter step. */
export class UnsolvableLoop extends SimulationError {}

/** Never the last solution: what a reader gets must not depend on who has read before. */
const STARTS = [0, 1, -1, 1000, -1000];
const MOST_ITERATIONS = 100;
const SMALLEST_SHARE = 2 ** -40;

export function describeLoop(paths: readonly (readonly string[])[]): string {
  return `algebraic loop through ${quoteAll(
    paths.map((path) => path.join("/")),
    "and",
    Infinity,
  )}`;
}

export const LOOP_CURE =
  "Put an integrator, a unit delay, a strictly proper transfer function or a kernel in the loop.";

const largestOf = (values: Float64Array) => values.reduce((largest, value) => Math.max(largest, Math.abs(value)), 0);

/** Solves a loop without a state, unknowns = around(unknowns, inputs), by Newton's method with damping. */
export class LoopSolver {
  readonly unknowns: Float64Array;
  readonly inputs: Float64Array;
  private readonly solution: Float64Array;
  private readonly solvedFor: Float64Array;
  private isSolved = false;
  private lu: Lu | undefined;

  constructor(
    private readonly paths: readonly (readonly string[])[],
    sizes: { unknowns: number; inputs: number },
    /** What comes back round the loop, from the present `unknowns` and `inputs`. */
    private readonly around: (result: Float64Array) => void,
  ) {
    this.unknowns = new Float64Array(sizes.unknowns);
    this.solution = new Float64Array(sizes.unknowns);
    this.inputs = new Float64Array(sizes.inputs);
    this.solvedFor = new Float64Array(sizes.inputs);
  }

  /** For the present `inputs`. The time is only for the message. */
  readonly solve = (t: Seconds): Float64Array => {
    const { inputs, solvedFor, solution } = this;
    if (this.isSolved && inputs.every((input, index) => input === solvedFor[index])) return solution;
    this.isSolved = false;
    if (inputs.some(Number.isNaN)) return solution.fill(NaN);
    if (STARTS.some((start) => this.converges(solution.fill(start)))) {
      solvedFor.set(inputs);
      this.isSolved = true;
      return solution;
    }
    if (!inputs.every(Number.isFinite)) return solution.fill(NaN);
    throw new UnsolvableLoop({
      path: this.paths[0],
      loop: this.paths,
      time: toTicks(t),
      cause: `The ${describeLoop(this.paths)} is singular, or has no solution that Newton's method finds.`,
      cure: `Look for a loop gain of exactly 1. ${LOOP_CURE}`,
    });
  };

  private readonly evaluate = (x: Float64Array, residual: Float64Array): void => {
    this.unknowns.set(x);
    this.around(residual);
    for (let index = 0; index < x.length; index++) residual[index] -= x[index];
  };

  private converges(x: Float64Array): boolean {
    const lu = (this.lu ??= new Lu(x.length));
    const [residual, step, trial] = [x.slice(), x.slice(), x.slice()];
    this.evaluate(x, residual);
    for (let iteration = 0; iteration < MOST_ITERATIONS; iteration++) {
      const size = largestOf(residual);
      // Even a residual of 0 needs a regular Jacobian: far out, it may be rounding alone.
      const sizeOf = (index: number) => Math.max(1, Math.abs(x[index]), Math.abs(residual[index]));
      differentiate(this.evaluate, { x, value: residual }, sizeOf, lu.matrix);
      if (!(size < Infinity) || !lu.factor()) return false;
      step.set(residual);
      lu.solve(step);
      const isWithin = (share: number, floor: number) =>
        step.every((change, index) => Math.abs(change) <= share * (floor + Math.abs(x[index])));
      if (isWithin(1e-14, 0)) return true;
      // Rounding may keep a step this small from doing better.
      const isNearly = isWithin(1e-10, 1);
      for (let share = 1; ; share /= 2) {
        for (let index = 0; index < x.length; index++) trial[index] = x[index] - share * step[index];
        this.evaluate(trial, residual);
        if (largestOf(residual) < (1 - 1e-4 * share) * size) break;
        if (isNearly || share < SMALLEST_SHARE) return isNearly;
      }
      x.set(trial);
    }
    return false;
  }
}
