import { type Complex, eigenvalues } from "./eigenvalues";
import {
  allFinite,
  congruent,
  filled,
  identity,
  mapped,
  type Matrix,
  minus,
  nearestPowerOfTwo,
  norm,
  plus,
  product,
  shifted,
  solve,
  symmetrised,
  times,
  transposed,
} from "./matrix";
import { balancingUnits, inUnits, rateOf } from "./scaling";

// Doubling finds a stabilising gain, and Newton's method (Kleinman, Hewer) takes it to the optimum. Neither inverts A.

export type Time = "continuous" | "discrete";

export interface Regulator {
  A: Matrix;
  B: Matrix;
  Q: Matrix;
  R: Matrix;
  time: Time;
}

const MOST_DOUBLINGS = 64;
const MOST_NEWTON_STEPS = 100;
/** A solution that Newton's method still changes by this share, at its best, is not given out. */
const WORST_ERROR = 1e-5;

/** How far a mode is on the unstable side of the border. */
export const growth = ([re, im]: Complex, time: Time): number => (time === "continuous" ? re : Math.hypot(re, im) - 1);

/** The X of X = Aᵀ X (I + G X)⁻¹ A + H, by doubling the horizon. Without G, that is Lyapunov's equation. */
function doubling(A: Matrix, H: Matrix, G?: Matrix): Matrix {
  for (let step = 0; step < MOST_DOUBLINGS && allFinite(A); step++) {
    if (norm(A) < 1e-12) return H;
    let closed = A;
    if (G) {
      const W = shifted(product(G, H), 1);
      closed = solve(W, A);
      G = plus(G, congruent(A, solve(W, G)));
    }
    H = plus(H, symmetrised(product(transposed(A), H, closed)));
    A = product(A, closed);
  }
  return mapped(H, () => NaN);
}

/** The X of Aᵀ X + X A − X G X + H = 0. Cayley's transform, (s + shift) / (s − shift), makes it a discrete one. */
function cayleyDoubling(A: Matrix, H: Matrix, shift: number, G?: Matrix): Matrix {
  const I = identity(A.length);
  const inverse = solve(shifted(A, -shift), I);
  const V = G ? solve(plus(shifted(A, -shift), product(G, transposed(inverse), H)), I) : inverse;
  return doubling(
    shifted(times(2 * shift, V), 1),
    times(2 * shift, symmetrised(product(transposed(V), H, inverse))),
    G && times(2 * shift, symmetrised(product(V, G, transposed(inverse)))),
  );
}

function gainOf({ A, B, R, time }: Regulator, S: Matrix): Matrix {
  const BS = product(transposed(B), S);
  return time === "continuous" ? solve(R, BS) : solve(plus(R, product(BS, B)), product(BS, A));
}

/** What one step of Newton's method adds to S. It is not finite unless the gain of S stabilises. */
function correction(regulator: Regulator, S: Matrix): Matrix {
  const { A, B, Q, R, time } = regulator;
  const K = gainOf(regulator, S);
  const closed = minus(A, product(B, K));
  if (!allFinite(closed)) return closed;
  const cost = plus(Q, congruent(transposed(K), R));
  // In discrete time, closedᵀ S closed − S is written with closed − I, so that fast sampling cancels no digits.
  const change = time === "continuous" ? closed : minus(shifted(A, -1), product(B, K));
  const residual = plus(cost, times(2, symmetrised(product(S, change))));
  if (time === "discrete") return doubling(closed, plus(residual, congruent(transposed(change), S)));
  const speeds = eigenvalues(closed).map((mode) => Math.hypot(...mode));
  return cayleyDoubling(closed, residual, Math.sqrt(Math.min(...speeds) * Math.max(...speeds)));
}

function refined(regulator: Regulator, start: Matrix): Matrix | undefined {
  let [S, lastError] = [start, Infinity];
  for (let step = 0; step < MOST_NEWTON_STEPS; step++) {
    const change = correction(regulator, S);
    if (!allFinite(change)) return undefined;
    // Each element is held against its own row and column, since some states cost far less than others.
    const floor = Number.EPSILON * norm(S) + Number.MIN_VALUE;
    const roots = S.map((row, i) => Math.sqrt(Math.abs(row[i]) + floor));
    const error = norm(mapped(change, (entry, i, j) => entry / roots[i] / roots[j]));
    if (error < 1e-14 || (error < WORST_ERROR && error >= lastError)) return S;
    [S, lastError] = [plus(S, change), error];
  }
  return lastError < WORST_ERROR ? S : undefined;
}

const authority = ({ B, R }: Regulator): Matrix => symmetrised(product(B, solve(R, transposed(B))));

function hamiltonian(A: Matrix, G: Matrix, Q: Matrix): Matrix {
  const n = A.length;
  return filled(2 * n, 2 * n, (i, j) =>
    i < n ? (j < n ? A[i][j] : -G[i][j - n]) : j < n ? -Q[i - n][j] : -A[j - n][i - n],
  );
}

function costToGo(regulator: Regulator): Matrix | undefined {
  const { A, Q, time } = regulator;
  const G = authority(regulator);
  const rate = rateOf(A) || 1;
  // Doubling fails where Q misses an unstable mode, or where control is very cheap. Any stabilising start will do.
  const mild = times((rate * rate) / (norm(G) || 1), identity(A.length));
  for (const H of [Q, plus(Q, mild), mild]) {
    // A shift beyond every eigenvalue of A keeps the transform regular.
    const start = time === "discrete" ? doubling(A, H, G) : cayleyDoubling(A, H, 2 * rateOf(hamiltonian(A, G, H)), G);
    const S = refined(regulator, start);
    if (S) return S;
  }
  return undefined;
}

/** The stabilising solution S of the algebraic Riccati equation and its gain K, unless rounding hides them. */
export function solveRiccati(regulator: Regulator): { K: Matrix; S: Matrix } | undefined {
  const { A, B, Q, time } = regulator;
  const both = balancingUnits(hamiltonian(A, authority(regulator), Q), time === "discrete" ? 0 : rateOf(A));
  // A state's costate has the inverse unit.
  const units = A.map((_, i) => nearestPowerOfTwo(Math.sqrt(both[i] / both[A.length + i])));
  const scaled = {
    ...regulator,
    A: inUnits(A, units),
    B: mapped(B, (b, i) => b / units[i]),
    Q: mapped(Q, (q, i, j) => q * units[i] * units[j]),
  };
  const S = costToGo(scaled);
  if (!S) return undefined;
  return {
    K: mapped(gainOf(scaled, S), (k, _, j) => k / units[j]),
    S: mapped(S, (s, i, j) => s / units[i] / units[j]),
  };
}
