import { counted, describeValue } from "../text/wording";
import { Arguments } from "./arguments";
import { type Complex, eigenvalues } from "./eigenvalues";
import {
  allFinite,
  complement,
  dot,
  identity,
  largest,
  mapped,
  type Matrix,
  minus,
  nearestPowerOfTwo,
  norm,
  plus,
  product,
  shifted,
  times,
  transposed,
} from "./matrix";
import { describeMode, uncontrollableModes } from "./modes";
import { balancingUnits, centred, inUnits, rateOf, reachUnits } from "./scaling";

// Each real pole or complex pair gets its eigenvectors, and an orthogonal change of state then leaves them out of the
// problem. No polynomial is formed, and a pole may be repeated any number of times.

/** As a share of the largest pole. It is wide, since rounding splits a pole of multiplicity k by its k-th root. */
const WORST_MISS = 0.1;

const distance = (a: Complex, b: Complex): number => Math.hypot(a[0] - b[0], a[1] - b[1]);

function readPoles(given: Arguments, poles: unknown, count: number): Complex[] {
  const cure = "Give each pole as a number or as [re, im], such as [-3, [-1, 2], [-1, -2]].";
  const list: unknown = typeof poles === "number" ? [poles] : poles;
  if (!Array.isArray(list)) throw given.error(`poles is ${describeValue(poles)}.`, cure);
  const read = Array.from(list, (pole: unknown, index): Complex => {
    const parts: unknown[] = Array.isArray(pole) ? pole : [pole, 0];
    if (parts.length !== 2) throw given.error(`pole ${index + 1} is ${describeValue(pole)}.`, cure);
    return [given.number(`pole ${index + 1}`, parts[0]), given.number(`pole ${index + 1}`, parts[1])];
  });
  const countAt = (at: Complex) => read.filter((pole) => distance(pole, at) <= 1e-12 * Math.abs(at[1])).length;
  const lone = read.find(([re, im]) => countAt([re, im]) > countAt([re, -im]));
  if (lone) {
    throw given.error(
      `the pole ${describeValue(lone)} has no conjugate.`,
      `List ${describeValue([lone[0], -lone[1]])} too, since a real gain gives complex poles in pairs.`,
    );
  }
  if (read.length === count) return read;
  throw given.error(`poles has ${counted(read.length, "element")}.`, `It must have ${count}: one for each state.`);
}

/** Orthonormal directions of the state, and the input that the feedback must give in each. */
interface Assignment {
  states: Matrix;
  inputs: Matrix;
}

/** From rows [x, u] with n states each, by Gram-Schmidt on the x. */
function assignment(rows: Matrix, n: number): Assignment {
  const done: Matrix = [];
  for (let row of rows) {
    for (const known of [...done, ...done]) {
      const share = dot(known.slice(0, n), row);
      row = row.map((entry, i) => entry - share * known[i]);
    }
    const length = Math.hypot(...row.slice(0, n));
    done.push(row.map((entry) => entry / length));
  }
  return { states: done.map((row) => row.slice(0, n)), inputs: done.map((row) => row.slice(n)) };
}

/** Solutions of (A − pole I) x + B u = 0. For a complex pole, each is a real and an imaginary part. */
function choices(A: Matrix, B: Matrix, [re, im]: Complex): Assignment[] {
  const n = A.length;
  const size = n + B[0].length;
  const real = shifted(A, -re).map((row, i) => [...row, ...B[i]]);
  if (im === 0) return complement(real, size).map((row) => assignment([row], n));
  const imaginary = mapped(real, (_, i, j) => (i === j ? -im : 0));
  const basis = complement(
    real.flatMap((row, i) => [
      [...row, ...imaginary[i].map((entry) => -entry)],
      [...imaginary[i], ...row],
    ]),
    2 * size,
  );
  // With several inputs, the two parts of each basis vector may be parallel. Those of some sum of two are not.
  const stateShare = (row: number[]) => Math.hypot(...row.slice(0, n), ...row.slice(size, size + n));
  const anchor = basis.reduce((a, b) => (stateShare(b) > stateShare(a) ? b : a));
  const sums = basis.map((row) => row.map((entry, k) => entry + anchor[k]));
  return [...basis, ...sums].map((row) => assignment([row.slice(0, size), row.slice(size)], n));
}

function deflate(A: Matrix, B: Matrix, poles: Complex[]): Matrix {
  let K = times(0, transposed(B));
  let rest = identity(A.length);
  for (const pole of poles.filter(([, im]) => im >= 0)) {
    const effort = ({ states, inputs }: Assignment) => (allFinite(states) ? Math.hypot(...inputs.flat()) : Infinity);
    const { states, inputs } = choices(product(rest, A, transposed(rest)), product(rest, B), pole).reduce((a, b) =>
      effort(b) < effort(a) ? b : a,
    );
    K = minus(K, product(transposed(inputs), states, rest));
    const others = complement(states, rest.length);
    if (others.length > 0) rest = product(others, rest);
  }
  return K;
}

function gainInUnits(A: Matrix, B: Matrix, poles: Complex[], units: number[]): Matrix {
  const scaled = inUnits(A, units);
  const inputs = mapped(B, (b, i) => b / units[i]);
  const size = largest(poles.map(([re, im]) => norm(shifted(scaled, -re)) + Math.abs(im))) || 1;
  const inputUnits = transposed(inputs).map((column) => nearestPowerOfTwo(size) / nearestPowerOfTwo(largest(column)));
  const K = deflate(
    scaled,
    mapped(inputs, (b, _, j) => b * inputUnits[j]),
    poles,
  );
  return mapped(K, (k, i, j) => (k * inputUnits[i]) / units[j]);
}

/** How far the eigenvalue that is matched with each pole lies from it. */
function misses(closed: Matrix, poles: Complex[]): number[] {
  if (!allFinite(closed)) return [Infinity];
  const free = eigenvalues(closed);
  return poles.map((pole) => {
    free.sort((a, b) => distance(b, pole) - distance(a, pole));
    return distance(free.pop() ?? pole, pole);
  });
}

/**
 * The gain K of u = −K x that gives A − B K these poles, in continuous or in discrete time. A pole is a number or
 * `[re, im]`, and complex ones come in pairs: `[-3, [-1, 2], [-1, -2]]`. Poles may be repeated.
 * The gain of an observer is `transpose(place(transpose(A), transpose(C), poles))`.
 */
export function place(A: number[][], B: number[][] | number[], poles: (number | number[])[]): number[][] {
  const given = new Arguments("place");
  [A, B] = given.plant(A, B);
  const wanted = readPoles(given, poles, A.length).sort((a, b) => Math.hypot(...a) - Math.hypot(...b));
  const [stuck] = uncontrollableModes(A, B);
  if (stuck) {
    throw given.error(
      `A and B are not controllable: no input moves the mode at ${describeMode(stuck, A)}.`,
      "Check B, add an input that reaches the mode, or leave the mode out of the model.",
    );
  }
  const inputs = B;
  const trial = (units: number[]) => {
    const K = gainInUnits(A, inputs, wanted, units);
    const closed = minus(A, product(inputs, K));
    return { K, miss: largest(misses(closed, wanted)) };
  };
  const first = trial(reachUnits(A, B, rateOf(centred(A)) || 1));
  // The best units are those of the closed loop, which is only known now.
  const second = trial(balancingUnits(plus(mapped(A, Math.abs), mapped(product(B, first.K), Math.abs))));
  const { K, miss } = first.miss < second.miss / 4 ? first : second;
  // Deadbeat poles have no size of their own.
  const size = Math.max(largest(wanted.flat()), Math.min(rateOf(A) || 1, 1));
  if (miss <= WORST_MISS * size) return given.finite(K, "Ask for slower poles.");
  throw given.error(
    "rounding moves the poles far from those asked for, since A and B are barely controllable.",
    "Ask for poles that are further apart and nearer those of A, or use lqr.",
  );
}
