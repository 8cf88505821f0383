import type { Seconds } from "../devs/time";
import { differentiate, spectralRadius } from "./jacobian";
import { Lu } from "./lu";
import { type Derivatives, Method } from "./method";

const ROOT_6 = Math.sqrt(6);
const NODES = [(4 - ROOT_6) / 10, (4 + ROOT_6) / 10, 1];
const ERROR_WEIGHTS = [(-13 - 7 * ROOT_6) / 3, (-13 + 7 * ROOT_6) / 3, -1 / 3];

// The inverse of the method's matrix has the eigenvalues GAMMA and ALPHA ± i·BETA. In the basis of its eigenvectors,
// Newton's system for three stages falls apart into a real one and a complex one.
const [GAMMA, ALPHA, BETA] = [3.637834252744496, 2.6810828736277523, 3.050430199247411];
const FROM_BASIS = [
  [0.09443876248897524, -0.1412552950209542, 0.03002919410514742],
  [0.2502131229653333, 0.20412935229379994, -0.3829421127572619],
  [1, 1, 0],
];
const TO_BASIS = [
  [4.178718591551904, 0.32768282076106237, 0.5233764454994495],
  [-4.178718591551904, -0.32768282076106237, 0.47662355450055044],
  [0.5028726349457868, -2.571926949855605, 0.5960392048282249],
];

const MOST_ITERATIONS = 7;
/** As a share of the allowed error. */
const NEWTON_TOLERANCE = 0.003;
/** Where in a step the dense output is worst. */
const WORST_SHARE = 0.85;

function mix(weights: readonly number[], stages: readonly Float64Array[], i: number): number {
  return weights[0] * stages[0][i] + weights[1] * stages[1][i] + weights[2] * stages[2][i];
}

/** The implicit method Radau IIA of order 5, after Hairer and Wanner (IV.8). Its dense output is the collocation cubic. */
export class Radau extends Method {
  /** Each stage's distance from `start`, and its derivatives. */
  private readonly stages = NODES.map(() => this.vector());
  private readonly slopes = NODES.map(() => this.vector());
  /** The cubic in Newton's form: of the latest attempt, and of the step before, which gives the first guess. */
  private cubic = NODES.map(() => this.vector());
  private lastCubic = NODES.map(() => this.vector());
  private length: Seconds = 0;
  private lastLength: Seconds = 0;

  private readonly size = this.start.length;
  private readonly jacobian = new Float64Array(this.size * this.size);
  private jacobianIs: "fresh" | "old" | "useless" = "useless";
  private radius = 0;
  private readonly real = new Lu(this.size);
  /** Real and imaginary parts alternate, which keeps a band a band. */
  private readonly complex = new Lu(2 * this.size);
  private factoredFor: Seconds = 0;
  private wasSlow = false;

  private readonly trial = this.vector();
  private readonly realSide = this.vector();
  private readonly complexSide = new Float64Array(2 * this.size);

  constructor(
    derivatives: Derivatives,
    initial: ArrayLike<number>,
    /** The error that a state of this size may have. */
    private readonly allowed: (index: number, size: number) => number,
  ) {
    super(derivatives, initial);
  }

  override evaluateRate(t: Seconds): void {
    super.evaluateRate(t);
    this.jacobianIs = "useless";
    this.lastLength = 0;
  }

  attempt(t: Seconds, h: Seconds): void {
    this.length = h;
    if (this.jacobianIs === "useless") this.renewJacobian(t);
    let isSolved = this.solveStages(t);
    if (!isSolved && this.jacobianIs === "old") {
      this.renewJacobian(t);
      isSolved = this.solveStages(t);
    }
    if (isSolved) {
      this.fitCubic();
      this.estimateErrors(t);
    } else {
      this.end.set(this.start);
      this.errors.fill(Infinity);
    }
  }

  interpolate(i: number, theta: number): number {
    return this.start[i] + changeAt(this.cubic, i, theta);
  }

  advance(t: Seconds): void {
    this.start.set(this.end);
    super.evaluateRate(t);
    [this.cubic, this.lastCubic] = [this.lastCubic, this.cubic];
    this.lastLength = this.length;
    this.jacobianIs = this.wasSlow ? "useless" : "old";
  }

  idealFactor(error: number): number {
    return 1 / Math.sqrt(Math.sqrt(error));
  }

  stiffness(): number {
    return this.length * this.radius;
  }

  private renewJacobian(t: Seconds): void {
    const { start, rate } = this;
    const sizeOf = (i: number) => Math.max(Math.abs(start[i]), 1000 * this.allowed(i, 0));
    differentiate((x, result) => this.derivatives(t, x, result), { x: start, value: rate }, sizeOf, this.jacobian);
    this.radius = spectralRadius(this.jacobian, this.size);
    this.jacobianIs = "fresh";
    this.factoredFor = 0;
  }

  private factor(): boolean {
    const { size: n, jacobian, length: h } = this;
    if (this.factoredFor === h) return true;
    const [real, complex] = [this.real.matrix, this.complex.matrix.fill(0)];
    for (let i = 0; i < n; i++) {
      const [upper, lower] = [4 * i * n, (4 * i + 2) * n];
      for (let j = 0; j < n; j++)
        real[i * n + j] = complex[upper + 2 * j] = complex[lower + 2 * j + 1] = -jacobian[i * n + j];
      real[i * n + i] += GAMMA / h;
      complex[upper + 2 * i] += ALPHA / h;
      complex[lower + 2 * i + 1] += ALPHA / h;
      complex[upper + 2 * i + 1] = BETA / h;
      complex[lower + 2 * i] = -BETA / h;
    }
    const isRegular = this.real.factor() && this.complex.factor();
    this.factoredFor = isRegular ? h : 0;
    return isRegular;
  }

  private guessStages(): void {
    const { lastCubic, lastLength, length } = this;
    this.stages.forEach((stage, k) => {
      if (lastLength === 0) return void stage.fill(0);
      const theta = 1 + (NODES[k] * length) / lastLength;
      for (let i = 0; i < stage.length; i++) stage[i] = changeAt(lastCubic, i, theta) - changeAt(lastCubic, i, 1);
    });
  }

  /** Newton's method with one Jacobian throughout. */
  private solveStages(t: Seconds): boolean {
    if (!this.factor()) return false;
    this.guessStages();
    let previous = this.iterate(t);
    for (let iteration = 2; iteration <= MOST_ITERATIONS && previous < Infinity; iteration++) {
      const correction = this.iterate(t);
      const ratio = correction / previous;
      this.wasSlow = iteration > 2 && ratio > 1e-3;
      // At the level of rounding, corrections no longer shrink.
      if (correction < NEWTON_TOLERANCE * Math.max(0.03, (1 - ratio) / ratio || 0)) return true;
      if (!(ratio < 1)) return false;
      previous = correction;
    }
    return false;
  }

  /** Corrects the stages once. Returns the largest correction, as a share of the allowed error. */
  private iterate(t: Seconds): number {
    const { size: n, length: h, start, trial, stages, slopes, realSide, complexSide } = this;
    for (let k = 0; k < 3; k++) {
      for (let i = 0; i < n; i++) trial[i] = start[i] + stages[k][i];
      this.derivatives(t + NODES[k] * h, trial, slopes[k]);
    }
    for (let i = 0; i < n; i++) {
      const re = mix(TO_BASIS[1], stages, i);
      const im = mix(TO_BASIS[2], stages, i);
      realSide[i] = mix(TO_BASIS[0], slopes, i) - (GAMMA * mix(TO_BASIS[0], stages, i)) / h;
      complexSide[2 * i] = mix(TO_BASIS[1], slopes, i) - (ALPHA * re + BETA * im) / h;
      complexSide[2 * i + 1] = mix(TO_BASIS[2], slopes, i) - (ALPHA * im - BETA * re) / h;
    }
    this.real.solve(realSide);
    this.complex.solve(complexSide);
    let largest = 0;
    for (let i = 0; i < n; i++) {
      const size = Math.max(Math.abs(start[i]), Math.abs(start[i] + stages[2][i]));
      const allowed = this.allowed(i, size) + 1e-11 * size;
      for (let k = 0; k < 3; k++) {
        const row = FROM_BASIS[k];
        const correction = row[0] * realSide[i] + row[1] * complexSide[2 * i] + row[2] * complexSide[2 * i + 1];
        stages[k][i] += correction;
        largest = Math.max(largest, Math.abs(correction) / allowed);
      }
    }
    return largest;
  }

  private fitCubic(): void {
    const { stages, cubic } = this;
    const [c1, c2] = NODES;
    for (let i = 0; i < this.size; i++) {
      const first = stages[0][i] / c1;
      const second = (stages[1][i] - stages[0][i]) / (c2 - c1);
      const third = (stages[2][i] - stages[1][i]) / (1 - c2);
      cubic[0][i] = first;
      cubic[1][i] = (second - first) / c2;
      cubic[2][i] = (third - second) / (1 - c1) - cubic[1][i];
      this.end[i] = this.start[i] + stages[2][i];
    }
  }

  /**
   * The usual estimate is for the step's end, where a stiff state is accurate however long the step. Readers look
   * between the ends, so the cubic's defect there counts too.
   */
  private estimateErrors(t: Seconds): void {
    const { size: n, length: h, errors, trial, realSide, cubic } = this;
    for (let i = 0; i < n; i++) errors[i] = this.rate[i] + mix(ERROR_WEIGHTS, this.stages, i) / h;
    this.real.solve(errors);
    for (let i = 0; i < n; i++) trial[i] = this.interpolate(i, WORST_SHARE);
    this.derivatives(t + WORST_SHARE * h, trial, realSide);
    for (let i = 0; i < n; i++) realSide[i] -= slopeAt(cubic, i, WORST_SHARE) / h;
    this.real.solve(realSide);
    for (let i = 0; i < n; i++) errors[i] = Math.max(Math.abs(errors[i]), Math.abs(realSide[i]));
  }
}

function changeAt(cubic: readonly Float64Array[], i: number, theta: number): number {
  return theta * (cubic[0][i] + (theta - NODES[0]) * (cubic[1][i] + (theta - NODES[1]) * cubic[2][i]));
}

function slopeAt(cubic: readonly Float64Array[], i: number, theta: number): number {
  const [a, b] = [theta - NODES[0], theta - NODES[1]];
  return cubic[0][i] + (theta + a) * cubic[1][i] + (a * b + theta * (a + b)) * cubic[2][i];
}
