import type { Complex } from "../../control/eigenvalues";
import { checkedCount } from "../runtime/faults";
import type { Value } from "../values";
import { dimensionOf, isGiven, numeric, whole } from "./arguments";
import { complexAt, ofComplex, transposeOf } from "./arrays";
import { add, conjugate, multiply, scale, subtract, ZERO } from "./complex";
import type { Definition, Topic } from "./topic";

/** e^(−2πi part / parts), exact at the quarters. */
function turn(part: number, parts: number): Complex {
  const angle = (-2 * Math.PI * part) / parts;
  const [re, im] = [Math.cos(angle), Math.sin(angle)];
  return (4 * part) % parts === 0 ? [Math.round(re), Math.round(im)] : [re, im];
}

/** For a length that is a power of two. */
function byHalves(x: Complex[]): Complex[] {
  if (x.length <= 1) return x;
  const [even, odd] = [0, 1].map((parity) => byHalves(x.filter((_, at) => at % 2 === parity)));
  const turned = odd.map((z, at) => multiply(z, turn(at, x.length)));
  return [...even.map((z, at) => add(z, turned[at])), ...even.map((z, at) => subtract(z, turned[at]))];
}

const inverted = (x: Complex[]): Complex[] => forward(x.map(conjugate)).map((z) => scale(conjugate(z), 1 / x.length));

/** Any other length goes by Bluestein's convolution with a chirp. */
function forward(x: Complex[]): Complex[] {
  const n = x.length;
  if ((n & (n - 1)) === 0) return byHalves(x);
  const length = Math.pow(2, Math.ceil(Math.log2(2 * n)));
  const chirp = x.map((_, at) => turn((at * at) % (2 * n), 2 * n));
  const signal = byHalves(Array.from({ length }, (_, at) => (at < n ? multiply(x[at], chirp[at]) : ZERO)));
  const filter = byHalves(Array.from({ length }, (_, at) => conjugate(chirp.at(Math.min(at, length - at)) ?? ZERO)));
  const convolved = inverted(signal.map((z, at) => multiply(z, filter[at])));
  return chirp.map((z, at) => multiply(z, convolved[at]));
}

/** The transform of a real list is symmetric and that of a symmetric one real, whatever rounding does. */
function exactly(transform: typeof forward, x: Complex[]): Complex[] {
  const mirrored = (list: Complex[], at: number) => conjugate(list[(x.length - at) % x.length]);
  let y = transform(x);
  if (x.every(([, im]) => im === 0)) y = y.map((z, at, all) => scale(add(z, mirrored(all, at)), 0.5));
  const isSymmetric = x.every((z, at) => subtract(z, mirrored(x, at)).every((part) => part === 0));
  return isSymmetric ? y.map(([re]) => [re, 0]) : y;
}

const LONGEST = 1 << 18;

function transforming(transform: typeof forward): Definition {
  const run = ([value, count, dimension]: readonly Value[]) => {
    const given = numeric(value);
    const isAcross = whole(dimensionOf(given, dimension), 1, 2) === 2;
    const matrix = isAcross ? numeric(transposeOf(given)) : given;
    const { rows, columns } = matrix;
    const length = whole(isGiven(count) ? count : rows, 0, LONGEST);
    checkedCount(length, columns);
    const column = (j: number) => Array.from({ length }, (_, i) => (i < rows ? complexAt(matrix, i + j * rows) : ZERO));
    const transformed = Array.from({ length: columns }, (_, j) => exactly(transform, column(j)));
    const result = ofComplex(length, columns, transformed.flat());
    return isAcross ? transposeOf(result) : result;
  };
  return [1, 3, run];
}

export const SPECTRA: Topic = {
  title: "Fourier transforms",
  note: `They take up to ${LONGEST.toLocaleString("en")} points.`,
  functions: { fft: transforming(forward), ifft: transforming(inverted) },
};
