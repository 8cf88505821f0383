import type { Complex } from "../../control/eigenvalues";
import { filled } from "../../control/matrix";
import { checkedCount } from "../runtime/faults";
import { sizeOf, type Value } from "../values";
import {
  dimensionOf,
  fault,
  isGiven,
  isText,
  numeric,
  option,
  realList,
  realMatrix,
  scalar,
  vector,
  whole,
  wrong,
} from "./arguments";
import { built, columnOf, complexList, ofComplex, ofRows, plain, rowOf } from "./arrays";
import { add, multiply, ONE, subtract, ZERO } from "./complex";
import { eigenvaluesOf, finiteRows, squareRows } from "./factorisations";
import { LARGEST_ORDER, solve } from "./linear-algebra";
import { Lines } from "./reductions";
import type { Topic } from "./topic";

/** The highest power first. */
export type Polynomial = number[];

export function trimmed(p: Polynomial): Polynomial {
  const first = p.findIndex((coefficient) => coefficient !== 0);
  return first < 0 ? [0] : p.slice(first);
}

export const zeroList = (count: number): number[] => new Array<number>(checkedCount(1, Math.max(count, 0))).fill(0);
export const padded = (p: Polynomial, length: number): Polynomial => [...zeroList(length - p.length), ...p];

export function convolved(p: Polynomial, q: Polynomial): Polynomial {
  const result = zeroList(p.length + q.length - 1);
  p.forEach((a, i) => q.forEach((b, j) => (result[i + j] += a * b)));
  return result;
}

export function summed(p: Polynomial, q: Polynomial): Polynomial {
  const other = padded(q, p.length);
  return padded(p, q.length).map((a, at) => a + other[at]);
}

export const evaluated = (p: Polynomial, z: Complex): Complex =>
  p.reduce((sum, a) => add(multiply(sum, z), [a, 0]), ZERO);

export function rootsOf(given: Polynomial): Complex[] {
  const p = trimmed(given);
  const order = Math.max(
    p.findLastIndex((a) => a !== 0),
    0,
  );
  whole(order, 0, LARGEST_ORDER);
  const companion = filled(order, order, (i, j) => (i === 0 ? -p[j + 1] / p[0] : Number(i === j + 1)));
  return [...p.slice(order + 1).map(() => ZERO), ...eigenvaluesOf(finiteRows(ofRows(companion)))];
}

/** Its imaginary parts are dropped if the roots come in conjugate pairs. */
export function withRoots(roots: Complex[]): Complex[] {
  whole(roots.length, 0, LARGEST_ORDER);
  const p = roots.reduce(
    (q, root) => [...q, ZERO].map((a, at) => subtract(a, multiply(root, q[at - 1] ?? ZERO))),
    [ONE],
  );
  const count = (re: number, im: number) =>
    roots.filter(([x, y]) => Math.hypot(x - re, y - im) <= 1e-12 * Math.hypot(re, im)).length;
  return roots.every(([re, im]) => count(re, im) === count(re, -im)) ? p.map(([re]) => [re, 0]) : p;
}

export const complexColumn = (list: Complex[]): Value => ofComplex(list.length, 1, list);

function poly([value]: readonly Value[]): Value {
  const p = withRoots(Math.min(...sizeOf(value)) > 1 ? eigenvaluesOf(squareRows(value)) : complexList(numeric(value)));
  return ofComplex(1, p.length, p);
}

function polyval([p, x]: readonly Value[]): Value {
  const [coefficients, points] = [complexList(vector(p)), numeric(x)];
  const at = (z: Complex) => coefficients.reduce((sum, a) => add(multiply(sum, z), a), ZERO);
  return ofComplex(points.rows, points.columns, complexList(points).map(at));
}

function conv([first, second, shape = "full"]: readonly Value[]): Value {
  const [p, q] = [complexList(vector(first)), complexList(vector(second))];
  const full = zeroList(p.length + q.length - 1).map(() => ZERO);
  p.forEach((a, i) => q.forEach((b, j) => (full[i + j] = add(full[i + j], multiply(a, b)))));
  const kind = option(shape, ["full", "same", "valid"]);
  const kept =
    kind === "full"
      ? full
      : kind === "same"
        ? full.slice(q.length >> 1).slice(0, p.length)
        : full.slice(q.length - 1, p.length);
  const isColumn = sizeOf(kind !== "full" || p.length > q.length ? first : second)[0] > 1;
  return isColumn ? complexColumn(kept) : ofComplex(1, kept.length, kept);
}

function leading(value: Value): Polynomial {
  const p = realList(value);
  if (p[0]) return p;
  throw wrong(value, "a polynomial whose first coefficient is not 0");
}

function deconv([dividend, divisor]: readonly Value[]): Value[] {
  const [rest, q] = [realList(dividend), leading(divisor)];
  const quotient = zeroList(rest.length - q.length + 1).map((_, at) => {
    const factor = rest[at] / q[0];
    q.forEach((b, j) => (rest[at + j] = j === 0 ? 0 : rest[at + j] - factor * b));
    return factor;
  });
  return [padded(quotient, 1), rest].map(sizeOf(dividend)[0] > 1 ? columnOf : rowOf);
}

function polyfit([x, y, degree]: readonly Value[]): Value {
  const [points, order] = [realList(x), whole(degree, 0, 100)];
  if (realList(y).length !== points.length) throw wrong(y, "a value for each point");
  const powers = ofRows(
    filled(points.length, order + 1, (i, j) => Math.pow(points[i], order - j)),
    order + 1,
  );
  return rowOf(realList(solve(powers, columnOf(realList(y)))));
}

function interp1([x, y, queries, method = "linear", outside = NaN]: readonly Value[]): Value {
  const values = realList(y);
  const points = realList(x)
    .map((place, at) => [place, values[at]])
    .sort((a, b) => a[0] - b[0]);
  if (
    points.length < 2 ||
    points.length !== values.length ||
    points.some(([place], at) => at > 0 && !(place > points[at - 1][0]))
  )
    throw fault(
      "the table is not one of distinct points with a value each.",
      "Give two vectors of one length, from 2.",
    );
  const kind = option(method, ["linear", "nearest", "previous", "next"]);
  const extrapolates = isText(outside) && option(outside, ["extrap"]) === "extrap";
  const { rows, columns, real } = realMatrix(queries);
  return built(rows, columns, (at) => {
    const place = real[at];
    if (Number.isNaN(place)) return NaN;
    if (!extrapolates && (place < points[0][0] || place > points[points.length - 1][0])) return scalar(outside);
    const right = points.findIndex(([edge], k) => k > 0 && (edge > place || k === points.length - 1));
    const [[x0, y0], [x1, y1]] = [points[right - 1], points[right]];
    const share = (place - x0) / (x1 - x0);
    if (kind === "linear") return share === 1 ? y1 : y0 + share * (y1 - y0);
    return (kind === "nearest" ? share >= 0.5 : kind === "next" ? share > 0 : share >= 1) ? y1 : y0;
  });
}

/** Direct form II, transposed. */
function filter([top, bottom, input, initial]: readonly Value[]): Value[] {
  const [b, a, x] = [realList(top), leading(bottom), realMatrix(input)];
  const order = Math.max(a.length, b.length) - 1;
  const lines = new Lines(x.rows, x.columns, dimensionOf(input));
  const start = isGiven(initial) ? realList(initial) : zeroList(order);
  if (start.length !== order) throw wrong(initial, `a state of ${order} elements`);
  const states = Array.from({ length: lines.count }, () => [...start]);
  const output = lines.gathered(lines.length, (line) =>
    lines.read(x.real, line).map((u) => {
      const state = states[line];
      const y = ((b[0] ?? 0) * u) / a[0] + (state[0] ?? 0);
      for (let k = 1; k <= order; k++) state[k - 1] = (state[k] ?? 0) + ((b[k] ?? 0) * u - (a[k] ?? 0) * y) / a[0];
      return y;
    }),
  );
  return [plain(output), built(order, lines.count, (at) => states[Math.floor(at / order)][at % order])];
}

export const derivative = (p: Polynomial): Polynomial =>
  trimmed(p.slice(0, -1).map((a, at) => a * (p.length - 1 - at)));

export const POLYNOMIALS: Topic = {
  title: "Polynomials, tables and filters",
  functions: {
    poly: [1, 1, poly],
    roots: [1, 1, ([p]) => complexColumn(rootsOf(realList(p)))],
    polyval: [2, 2, polyval],
    polyder: [1, 1, ([p]) => rowOf(derivative(realList(p)))],
    polyint: [
      1,
      2,
      ([p, constant = 0]) => rowOf([...realList(p).map((a, at, all) => a / (all.length - at)), scalar(constant)]),
    ],
    polyfit: [3, 3, polyfit],
    conv: [2, 3, conv],
    deconv: [2, 2, deconv, 2],
    interp1: [3, 5, interp1],
    filter: [3, 4, filter, 2],
  },
};
