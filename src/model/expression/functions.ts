import { describeValue } from "../../text/wording";
import type { Json } from "../document";
import { LIMITS } from "../limits";
import { ModelError } from "../problem";
import { CONTROL_FUNCTIONS } from "./control-functions";
import { tooLarge } from "./size";

export function toNumber(value: Json): number {
  if (typeof value === "number" || typeof value === "boolean") return Number(value);
  throw new ModelError({ cause: `it uses ${describeValue(value)} as a number.`, cure: "Use a number there." });
}

export function toList(value: Json): Json[] {
  if (Array.isArray(value)) return value;
  throw new ModelError({ cause: `it uses ${describeValue(value)} as a list.`, cure: "Use a list there." });
}

/** Applies `operation` to numbers, or to lists element by element, where a single number goes with every element. */
export function elementwise(operation: (...numbers: number[]) => number | boolean, args: Json[]): Json {
  const lists = args.filter((arg) => Array.isArray(arg));
  if (lists.length === 0) return operation(...args.map(toNumber));
  const other = lists.find((list) => list.length !== lists[0].length);
  if (other) {
    throw new ModelError({
      cause: `it combines a list of ${lists[0].length} with a list of ${other.length}.`,
      cure: "Make them equally long.",
    });
  }
  return lists[0].map((_, index) =>
    elementwise(
      operation,
      args.map((arg) => (Array.isArray(arg) ? arg[index] : arg)),
    ),
  );
}

/** From an expression's count, which starts at 1. */
export function placeIn(list: Json[], index: number): number {
  if (Number.isInteger(index) && index >= 1 && index <= list.length) return index - 1;
  throw new ModelError({ cause: `it asks for element ${index} of ${list.length}.`, cure: "Elements count from 1." });
}

function listOf(length: Json, item: (index: number) => Json): Json[] {
  const count = toNumber(length);
  if (Number.isInteger(count) && count >= 0 && count <= LIMITS.listLength) {
    return Array.from({ length: count }, (_, index) => item(index));
  }
  throw new ModelError({
    cause: `it asks for a list of ${count} elements.`,
    cure: `Ask for a whole number of them, at most ${LIMITS.listLength.toLocaleString("en")}.`,
  });
}

/** The matrix of a quadratic form in `size` elements. It may be given by its diagonal, or by one number for all of that. */
export function weightsOfQuadratic(given: Json, size: number): number[][] {
  const rows = Array.isArray(given) ? given : Array<Json>(size).fill(given);
  if (rows.length * rows.length > LIMITS.valueSize) throw tooLarge();
  const weights = rows.map((row, index) =>
    Array.isArray(row) ? row.map(toNumber) : rows.map((_, column) => (column === index ? toNumber(row) : 0)),
  );
  const misfit = weights.find((row) => row.length !== size);
  if (weights.length === size && !misfit) return weights;
  throw new ModelError({
    cause: `it gives quadratic a vector of ${size} and weights of ${weights.length} × ${misfit?.length ?? size}.`,
    cure: `Give it a matrix of ${size} × ${size}, a list of ${size} for the diagonal, or one number.`,
  });
}

function quadratic([vector, given]: Json[]): number {
  const x = [vector].flat(2).map(toNumber);
  const products = weightsOfQuadratic(given, x.length).flatMap((row, i) =>
    row.map((weight, j) => x[i] * weight * x[j]),
  );
  return products.reduce((sum, product) => sum + product, 0);
}

export interface ExpressionFunction {
  /** Undefined if it takes any number from one up. */
  arity: number | undefined;
  /** How many more arguments it may be given. */
  optional?: number;
  /** `draw` gives this call's random number for an element, where there is a seed. */
  apply: (args: Json[], draw?: (element: number) => number) => Json;
}

const numeric = (arity: number, operation: (...numbers: number[]) => number): ExpressionFunction => ({
  arity,
  apply: (args) => elementwise(operation, args),
});

const folding = (start: number, combine: (a: number, b: number) => number): ExpressionFunction => ({
  arity: undefined,
  apply: (args) => args.flat().reduce<number>((total, item) => combine(total, toNumber(item)), start),
});

const uniform: ExpressionFunction["apply"] = (args, draw) => {
  if (!draw) throw new ModelError({ cause: "uniform cannot draw here.", cure: "Draw in a parameter, and use that." });
  let element = 0;
  return elementwise((low, high) => {
    const asked = `it asks for a draw from ${low} to ${high}.`;
    if (!Number.isFinite(high - low)) throw new ModelError({ cause: asked, cure: "Give uniform two finite ends." });
    if (low > high) throw new ModelError({ cause: asked, cure: "Give uniform the lower end first." });
    return low + (high - low) * draw(element++);
  }, args);
};

// prettier-ignore
const FROM_MATH = [
  "abs", "sign", "sqrt", "cbrt", "exp", "log", "log2", "log10", "floor", "ceil", "trunc",
  "sin", "cos", "tan", "asin", "acos", "atan", "sinh", "cosh", "tanh",
] as const;

// `Math` is looked up at each call, because a run replaces its functions with portable ones.
export const FUNCTIONS = new Map<string, ExpressionFunction>([
  ...FROM_MATH.map((name) => [name, numeric(1, (x) => Math[name](x))] as const),
  ["ln", numeric(1, (x) => Math.log(x))],
  ["round", numeric(1, (x) => Math.sign(x) * Math.round(Math.abs(x)))],
  ["atan2", numeric(2, (y, x) => Math.atan2(y, x))],
  ["hypot", numeric(2, (x, y) => Math.hypot(x, y))],
  ["pow", numeric(2, (x, y) => Math.pow(x, y))],
  ["mod", numeric(2, (x, y) => x - y * Math.floor(x / y))],
  ["min", folding(Infinity, Math.min)],
  ["max", folding(-Infinity, Math.max)],
  ["sum", folding(0, (a, b) => a + b)],
  ["quadratic", { arity: 2, apply: quadratic }],
  ["length", { arity: 1, apply: ([list]) => toList(list).length }],
  ["zeros", { arity: 1, apply: ([length]) => listOf(length, () => 0) }],
  ["ones", { arity: 1, apply: ([length]) => listOf(length, () => 1) }],
  ["range", { arity: 1, apply: ([length]) => listOf(length, (index) => index + 1) }],
  ["contains", { arity: 2, apply: ([list, item]) => [list].flat().includes(item) }],
  [
    "with",
    { arity: 3, apply: ([list, index, item]) => toList(list).with(placeIn(toList(list), toNumber(index)), item) },
  ],
  ["uniform", { arity: 2, apply: uniform }],
  ...CONTROL_FUNCTIONS,
]);

export const CONSTANTS = new Map<string, Json>([
  ["pi", Math.PI],
  ["e", Math.E],
  ["inf", Infinity],
  ["Inf", Infinity],
  ["Infinity", Infinity],
  ["true", true],
  ["false", false],
]);
