import type { Seconds } from "../devs/time";
import {
  loopedCode,
  type Routines,
  StepFigures,
  unrolledCode,
  type Vectors,
  type Workspace,
} from "./dormand-prince-code";
import type { Equations, Tolerances } from "./equations";
import { Method } from "./method";

/** Unrolled code costs a system some milliseconds, until the engine has optimised it. So many attempts earn that back. */
const ATTEMPTS_WORTH_UNROLLING = 50_000;
/** Early, since the change voids what the engine has optimised by then. */
const FIRST_REVIEW = 64;
const MOST_UNROLLED_STATES = 12;
const MOST_UNROLLED_CHARACTERS = 2000;

/**
 * The embedded Runge–Kutta pair 5(4) of Dormand and Prince (1980), with Shampine's dense output of order 4 in the form
 * of Hairer, Nørsett and Wanner.
 */
export class DormandPrince extends Method {
  private readonly vectors: Vectors = {
    start: this.start,
    trial: this.vector(),
    end: this.end,
    errors: this.errors,
    k1: this.rate,
    k2: this.vector(),
    k3: this.vector(),
    k4: this.vector(),
    k5: this.vector(),
    k6: this.vector(),
    k7: this.vector(),
  };
  private readonly step = new StepFigures();
  private readonly workspace: Workspace;
  private routines: Routines;
  private attempts = 0;
  private nextReview = FIRST_REVIEW;

  constructor(
    private readonly equations: Equations,
    tolerances: Tolerances,
    private readonly stopTime: Seconds,
  ) {
    super(
      equations.derivatives,
      equations.states.map(({ initial }) => initial),
    );
    this.workspace = { vectors: this.vectors, step: this.step, tolerances };
    this.routines = equations.compile(loopedCode(this.workspace, this.derivatives)) as Routines;
  }

  attempt(t: Seconds, h: Seconds): void {
    if (++this.attempts === this.nextReview) this.review(t);
    this.step.from = t;
    this.step.length = h;
    this.routines.attempt();
  }

  /** Unrolls the step if the rest of the run, at the pace so far, is worth that. It changes no result. */
  private review(t: Seconds): void {
    if (this.attempts * (this.stopTime - t) < ATTEMPTS_WORTH_UNROLLING * t) this.nextReview *= 2;
    else this.unroll();
  }

  private unroll(): void {
    if (this.start.length > MOST_UNROLLED_STATES) return;
    const derivatives = this.equations.derivativesAsCode();
    if (derivatives.text.length > MOST_UNROLLED_CHARACTERS) return;
    this.routines = this.equations.compile(unrolledCode(this.workspace, derivatives)) as Routines;
  }

  interpolate(i: number, theta: number): number {
    const { start, end, k1, k3, k4, k5, k6, k7 } = this.vectors;
    const h = this.step.length;
    const change = end[i] - start[i];
    const second = h * k1[i] - change;
    const third = change - h * k7[i] - second;
    const fourth =
      h *
      ((-12715105075 / 11282082432) * k1[i] +
        (87487479700 / 32700410799) * k3[i] -
        (10690763975 / 1880347072) * k4[i] +
        (701980252875 / 199316789632) * k5[i] -
        (1453857185 / 822651844) * k6[i] +
        (69997945 / 29380423) * k7[i]);
    const rest = 1 - theta;
    return start[i] + theta * (change + rest * (second + theta * (third + rest * fourth)));
  }

  /** The exponent is 3/16 where theory has 1/5. */
  idealFactor(error: number): number {
    const eighthRoot = Math.sqrt(Math.sqrt(Math.sqrt(error)));
    return 1 / (eighthRoot * Math.sqrt(eighthRoot));
  }

  stiffness(): number {
    return this.step.stiffness;
  }

  override plainShare(): number {
    return this.step.share;
  }

  advance(): void {
    this.routines.advance();
  }
}
