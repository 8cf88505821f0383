import type { Complex } from "../../control/eigenvalues";
import { isInteger, limitsOf, roundAway } from "../runtime/elements";
import { type ElementClass, type Value } from "../values";
import { isText, numeric, option, realMatrix, scalar, whole, wrong } from "./arguments";
import { built, complexAt, complexList, expansion, ofComplex } from "./arrays";
import { classedLike, converted } from "./classes";
import {
  add,
  conjugate,
  divide,
  exponent,
  logarithm,
  magnitude,
  multiply,
  ONE,
  scale,
  squareRoot,
  subtract,
} from "./complex";
import { choose, complementaryError, errorFunction, gamma, isPrime, nthRoot } from "./special-functions";
import { type Definition, eachOf, overloaded, type Topic } from "./topic";

// A run replaces Math's functions with ones that agree on every host, so each is looked up when it is called.

type OfReal = (x: number) => number;
type OfComplex = (z: Complex) => Complex;

/** `ofAny` serves complex arguments, and real ones for which `ofReal` has no answer. */
function mapped(value: Value, ofReal: OfReal, ofAny?: OfComplex): Value {
  const matrix = ofAny ? numeric(value) : realMatrix(value);
  const { rows, columns, real } = matrix;
  const results = real.map((x) => ofReal(x));
  const isLost = (at: number) => Number.isNaN(results[at]) && Number.isFinite(real[at]);
  if (!ofAny || !(matrix.imaginary || real.some((_, at) => isLost(at))))
    return classedLike(
      built(rows, columns, (at) => results[at]),
      matrix,
    );
  const list = complexList(matrix).map((z, at): Complex => (z[1] !== 0 || isLost(at) ? ofAny(z) : [results[at], 0]));
  return classedLike(ofComplex(rows, columns, list), matrix);
}

function ofOne(ofReal: OfReal, ofAny?: OfComplex): Definition {
  const run = (args: readonly Value[]) => {
    const x = args[0];
    const result = typeof x === "number" ? ofReal(x) : NaN;
    return Number.isNaN(result) ? mapped(x, ofReal, ofAny) : result;
  };
  return [1, 1, run];
}

const ofParts = (change: OfReal): Definition => ofOne(change, ([re, im]) => [change(re), change(im)]);

export function paired(first: Value, second: Value, combine: (x: number, y: number) => number): Value {
  if (typeof first === "number" && typeof second === "number") return combine(first, second);
  const [a, b] = [realMatrix(first), realMatrix(second)];
  const { rows, columns, inFirst, inSecond } = expansion(a, b);
  return classedLike(
    built(rows, columns, (at) => combine(a.real[inFirst(at)], b.real[inSecond(at)])),
    a,
    b,
  );
}

const ofTwo = (combine: (x: number, y: number) => number): Definition => [
  2,
  2,
  (args) => paired(args[0], args[1], combine),
];

function test(holds: (re: number, im: number) => boolean): Definition {
  const run = ([x]: readonly Value[]) => {
    if (typeof x === "number") return holds(x, 0);
    const matrix = numeric(x);
    return built(matrix.rows, matrix.columns, (at) => holds(...complexAt(matrix, at)), "logical");
  };
  return [1, 1, run];
}

/** A quotient that is whole but for rounding leaves nothing, as in mod(0.3, 0.1). */
function remainder(x: number, y: number): number {
  if (Number.isInteger(y)) return (x % y) + 0;
  const quotient = x / y;
  return Math.abs(quotient - Math.round(quotient)) < Number.EPSILON * Math.abs(quotient) ? 0 : x % y;
}

function modulus(x: number, y: number): number {
  if (y === 0) return x;
  const rest = remainder(x, y);
  return rest !== 0 && rest < 0 !== y < 0 ? rest + y : rest;
}

function divisor(x: number, y: number): number {
  for ([x, y] = [Math.abs(whole(x)), Math.abs(whole(y))]; y > 0;) [x, y] = [y, x % y];
  return x;
}

function round([x, decimals, kind = "decimals"]: readonly Value[]): Value {
  if (typeof x === "number" && decimals === undefined) return roundAway(x);
  const digits = whole(decimals ?? 0, -300, 300);
  const isSignificant = option(kind, ["decimals", "significant"]) === "significant";
  const rounded = (part: number) => {
    if (part === 0 || !Number.isFinite(part)) return part;
    const places = isSignificant ? digits - 1 - Math.floor(Math.log10(Math.abs(part))) : digits;
    const factor = Number(`1e${Math.abs(places)}`);
    return places < 0 ? roundAway(part / factor) * factor : roundAway(part * factor) / factor;
  };
  return mapped(x, rounded, ([re, im]) => [rounded(re), rounded(im)]);
}

const I: Complex = [0, 1];
const DEGREE = Math.PI / 180;
const sine: OfComplex = ([re, im]) => [Math.sin(re) * Math.cosh(im), Math.cos(re) * Math.sinh(im)];
const cosine: OfComplex = ([re, im]) => [Math.cos(re) * Math.cosh(im), -Math.sin(re) * Math.sinh(im)];
const tangent: OfComplex = (z) => divide(sine(z), cosine(z));
/** f(i z) / i, which leads from a circular function to its hyperbolic twin and back. */
const turned =
  (f: OfComplex): OfComplex =>
  (z) =>
    divide(f(multiply(I, z)), I);
const areaSine: OfComplex = (z) => logarithm(add(z, squareRoot(add(multiply(z, z), ONE))));
const areaTangent: OfComplex = (z) => scale(subtract(logarithm(add(ONE, z)), logarithm(subtract(ONE, z))), 0.5);
const arcSine = turned(areaSine);
const arcCosine: OfComplex = (z) => subtract([Math.PI / 2, 0], arcSine(z));
/** Exact at the multiples of 90. */
const sineOfDegrees: OfReal = (x) => (x % 180 === 0 ? 0 : Math.sin((x % 360) * DEGREE));

function spacing(x: number, elementClass: ElementClass): number {
  const [digits, least] = elementClass === "single" ? [23, -149] : [52, -1074];
  let power = Math.floor(Math.log2(Math.abs(x)));
  if (2 ** power > Math.abs(x)) power--;
  return x === Infinity || x === -Infinity ? NaN : 2 ** Math.max(power - digits, least);
}

function eps([x = 1]: readonly Value[]): Value {
  const given = isText(x) ? converted(1, option(x, ["double", "single"])) : x;
  return given === 1 ? Number.EPSILON : mapped(given, (entry) => spacing(entry, numeric(given).elementClass));
}

function bitwise(combine: (x: bigint, y: bigint) => bigint, leastSecond = 0, mostSecond = Infinity): Definition {
  const run = ([first, second]: readonly Value[]) => {
    const { elementClass } = numeric(first);
    const bits = isInteger(elementClass) ? Number(elementClass.replace(/\D+/, "")) : 64;
    const isSigned = elementClass.startsWith("int");
    return paired(first, second, (x, y) => {
      const least = isSigned && leastSecond === 0 ? -Infinity : leastSecond;
      const result = combine(BigInt(whole(x, isSigned ? -Infinity : 0)), BigInt(whole(y, least, mostSecond)));
      return Number(isSigned ? BigInt.asIntN(bits, result) : BigInt.asUintN(bits, result));
    });
  };
  return [2, 2, run];
}

const [, , setBit] = bitwise((x, place) => x | (1n << (place - 1n)), 1, 64);
const [, , clearBit] = bitwise((x, place) => x & ~(1n << (place - 1n)), 1, 64);

function complement([x]: readonly Value[]): Value {
  const { elementClass } = numeric(x);
  if (!isInteger(elementClass)) throw wrong(x, "a value of an integer class, such as uint8");
  const [least, most] = limitsOf(elementClass);
  return mapped(x, (entry) => least + most - entry);
}

function idivide([a, b, way = "fix"]: readonly Value[]): Value {
  const roundings = { fix: Math.trunc, floor: Math.floor, ceil: Math.ceil, round: roundAway };
  const rounded = roundings[option(way, ["fix", "floor", "ceil", "round"])];
  return paired(a, b, (x, y) => rounded(x / y));
}

function complex([re, im = 0]: readonly Value[]): Value {
  const [a, b] = [realMatrix(re), realMatrix(im)];
  const { rows, columns, inFirst, inSecond } = expansion(a, b);
  const list = Array.from({ length: rows * columns }, (_, at): Complex => [a.real[inFirst(at)], b.real[inSecond(at)]]);
  return ofComplex(rows, columns, list);
}

const wrapped = (x: number, turn: number): number => (x > 0 && modulus(x, turn) === 0 ? turn : modulus(x, turn));
const centred = (x: number, half: number): number => (Math.abs(x) <= half ? x : wrapped(x + half, 2 * half) - half);

export const ELEMENTWISE: Topic = {
  title: "Mathematics, element by element",
  functions: {
    ...eachOf({ pi: Math.PI, realmax: Number.MAX_VALUE, realmin: 2 ** -1022, flintmax: 2 ** 53 }, (value) => [
      0,
      0,
      () => value,
    ]),
    ...eachOf({ i: I, j: I }, (unit) => [0, 0, () => ofComplex(1, 1, [unit])]),
    eps: [0, 1, eps],
    abs: [
      1,
      1,
      (args) => (typeof args[0] === "number" ? Math.abs(args[0]) : mapped(args[0], Math.abs, (z) => [magnitude(z), 0])),
    ],
    sign: ofOne(Math.sign, (z) => scale(z, 1 / magnitude(z))),
    floor: ofParts(Math.floor),
    ceil: ofParts(Math.ceil),
    fix: ofParts(Math.trunc),
    round: [1, 3, round],
    mod: ofTwo(modulus),
    rem: ofTwo(remainder),
    idivide: [2, 3, idivide],
    gcd: ofTwo(divisor),
    lcm: ofTwo((x, y) => Math.abs((x / (divisor(x, y) || 1)) * y)),
    sqrt: ofOne(Math.sqrt, squareRoot),
    nthroot: ofTwo(nthRoot),
    hypot: ofTwo((x, y) => Math.hypot(x, y)),
    exp: overloaded(
      "exp",
      ofOne((x) => Math.exp(x), exponent),
    ),
    expm1: ofOne((x) => Math.expm1(x)),
    pow2: ofOne((x) => Math.pow(2, x)),
    nextpow2: ofOne((x) => (x === 0 ? 0 : Math.ceil(Math.log2(Math.abs(x))))),
    log: ofOne((x) => Math.log(x), logarithm),
    log2: ofOne(
      (x) => Math.log2(x),
      (z) => scale(logarithm(z), Math.LOG2E),
    ),
    log10: ofOne(
      (x) => Math.log10(x),
      (z) => scale(logarithm(z), Math.LOG10E),
    ),
    log1p: ofOne(
      (x) => Math.log1p(x),
      (z) => logarithm(add(z, ONE)),
    ),
    sin: ofOne((x) => Math.sin(x), sine),
    cos: ofOne((x) => Math.cos(x), cosine),
    tan: ofOne((x) => Math.tan(x), tangent),
    sec: ofOne((x) => 1 / Math.cos(x)),
    csc: ofOne((x) => 1 / Math.sin(x)),
    cot: ofOne((x) => 1 / Math.tan(x)),
    asin: ofOne((x) => Math.asin(x), arcSine),
    acos: ofOne((x) => Math.acos(x), arcCosine),
    atan: ofOne((x) => Math.atan(x), turned(areaTangent)),
    acot: ofOne((x) => Math.atan(1 / x)),
    atan2: ofTwo((y, x) => Math.atan2(y, x)),
    cart2pol: [2, 2, ([x, y]) => [paired(y, x, Math.atan2), paired(x, y, Math.hypot)], 2],
    pol2cart: [
      2,
      2,
      ([angle, radius]) => [Math.cos, Math.sin].map((part) => paired(angle, radius, (a, r) => r * part(a))),
      2,
    ],
    sinh: ofOne((x) => Math.sinh(x), turned(sine)),
    cosh: ofOne(
      (x) => Math.cosh(x),
      (z) => cosine(multiply(I, z)),
    ),
    tanh: ofOne((x) => Math.tanh(x), turned(tangent)),
    asinh: ofOne((x) => Math.asinh(x), areaSine),
    acosh: ofOne(
      (x) => Math.acosh(x),
      (z) => logarithm(add(z, multiply(squareRoot(add(z, ONE)), squareRoot(subtract(z, ONE))))),
    ),
    atanh: ofOne((x) => Math.atanh(x), areaTangent),
    sind: ofOne(sineOfDegrees),
    cosd: ofOne((x) => sineOfDegrees(x + 90)),
    tand: ofOne((x) => sineOfDegrees(x) / sineOfDegrees(x + 90)),
    asind: ofOne(
      (x) => Math.asin(x) / DEGREE,
      (z) => scale(arcSine(z), 1 / DEGREE),
    ),
    acosd: ofOne(
      (x) => Math.acos(x) / DEGREE,
      (z) => scale(arcCosine(z), 1 / DEGREE),
    ),
    atand: ofOne((x) => Math.atan(x) / DEGREE),
    atan2d: ofTwo((y, x) => Math.atan2(y, x) / DEGREE),
    deg2rad: ofParts((x) => x * DEGREE),
    rad2deg: ofParts((x) => x / DEGREE),
    wrapToPi: ofOne((x) => centred(x, Math.PI)),
    wrapTo2Pi: ofOne((x) => wrapped(x, 2 * Math.PI)),
    wrapTo180: ofOne((x) => centred(x, 180)),
    wrapTo360: ofOne((x) => wrapped(x, 360)),
    db2mag: ofOne((x) => Math.pow(10, x / 20)),
    db2pow: ofOne((x) => Math.pow(10, x / 10)),
    ...eachOf({ mag2db: 20, pow2db: 10 }, (factor) =>
      ofOne((x) => {
        if (x < 0) throw wrong(x, "a number from 0");
        return factor * Math.log10(x);
      }),
    ),
    real: ofOne(
      (x) => x,
      ([re]) => [re, 0],
    ),
    imag: ofOne(
      () => 0,
      ([, im]) => [im, 0],
    ),
    conj: ofOne((x) => x, conjugate),
    angle: ofOne(
      (x) => Math.atan2(0, x),
      ([re, im]) => [Math.atan2(im, re), 0],
    ),
    complex: [1, 2, complex],
    gamma: ofOne(gamma),
    erf: ofOne(errorFunction),
    erfc: ofOne(complementaryError),
    qfunc: ofOne((x) => complementaryError(x / Math.SQRT2) / 2),
    factorial: ofOne((x) => gamma(whole(x, 0) + 1)),
    nchoosek: [2, 2, choose],
    isprime: test(isPrime),
    isnan: test((re, im) => Number.isNaN(re) || Number.isNaN(im)),
    isinf: test((re, im) => Math.abs(re) === Infinity || Math.abs(im) === Infinity),
    isfinite: test((re, im) => Number.isFinite(re) && Number.isFinite(im)),
    xor: [
      2,
      2,
      ([a, b]) =>
        converted(
          paired(converted(a, "logical"), converted(b, "logical"), (x, y) => x ^ y),
          "logical",
        ),
    ],
    bitand: bitwise((x, y) => x & y),
    bitor: bitwise((x, y) => x | y),
    bitxor: bitwise((x, y) => x ^ y),
    bitshift: bitwise((x, places) => x << places, -1024, 1024),
    bitget: bitwise((x, place) => (x >> (place - 1n)) & 1n, 1, 64),
    bitset: [2, 3, (args, ...rest) => (scalar(args[2] ?? 1) === 0 ? clearBit : setBit)(args, ...rest)],
    bitcmp: [1, 1, complement],
  },
};
