import { counted, describeValue, didYouMean } from "../../text/wording";
import type { Json, Values } from "../document";
import { type Form, isMatlabValue } from "../matlab-values";
import { ModelError } from "../problem";
import { type DrawSite, namesForPart } from "./draws";
import { CONSTANTS, elementwise, FUNCTIONS, placeIn, toList, toNumber } from "./functions";
import { type Expression, parseExpression } from "./parse";
import { addSize } from "./size";

/** The parameters that an expression can see. */
export interface Names {
  lookUp(name: string): Json | undefined;
  known(): Iterable<string>;
  /** What a setup script has assigned. A parameter of that name comes first. */
  variable?(name: string): Json | undefined;
  matlab?(expression: string, form: Form): Json;
  /** For `uniform`: the number from [0, 1) that belongs to this site. */
  draw?(site: DrawSite): number;
}

export const NO_NAMES: Names = { lookUp: () => undefined, known: () => [] };

const OPERATORS: Record<string, (a: number, b: number) => number | boolean> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => a / b,
  "%": (a, b) => a % b,
  "^": (a, b) => Math.pow(a, b),
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
  ">": (a, b) => a > b,
  ">=": (a, b) => a >= b,
};

function areEqual(left: Json, right: Json): boolean {
  const isNumeric = (value: Json) => typeof value === "number" || typeof value === "boolean";
  if (isNumeric(left) && isNumeric(right)) return Number(left) === Number(right);
  return JSON.stringify(left) === JSON.stringify(right);
}

export function evaluate(expression: Expression, names: Names): Json {
  const value = (inner: Expression) => evaluate(inner, names);
  const holds = (inner: Expression) => toNumber(value(inner)) !== 0;
  switch (expression.kind) {
    case "literal":
      return expression.value;
    case "name":
      return lookUp(expression.name, names);
    case "list": {
      let size = 0;
      return expression.items.map((item) => {
        const result = value(item);
        size = addSize(result, size);
        return result;
      });
    }
    case "call": {
      const { name, args, occurrence = 0 } = expression;
      const draw = names.draw?.bind(names);
      return call(name, args.map(value), draw && ((element) => draw([occurrence, element])));
    }
    case "index":
      return element(toList(value(expression.list)), toNumber(value(expression.index)));
    case "choice":
      return value(holds(expression.condition) ? expression.ifTrue : expression.ifFalse);
    case "unary":
      if (expression.operator === "!") return !holds(expression.operand);
      return elementwise((x) => (expression.operator === "-" ? 0 - x : x), [value(expression.operand)]);
    case "binary": {
      const { operator, left, right } = expression;
      if (operator === "&&") return holds(left) && holds(right);
      if (operator === "||") return holds(left) || holds(right);
      if (operator === "==" || operator === "!=") return areEqual(value(left), value(right)) === (operator === "==");
      return elementwise(OPERATORS[operator], [value(left), value(right)]);
    }
  }
}

function lookUp(name: string, names: Names): Json {
  const found = names.lookUp(name);
  const value = found === undefined ? (names.variable?.(name) ?? CONSTANTS.get(name)) : found;
  if (value !== undefined) return value;
  throw new ModelError({
    cause: `there is no parameter "${name}".`,
    cure:
      name === "index"
        ? "Only the copies of a subsystem with a count have one."
        : (didYouMean(name, names.known()) ?? "Add it to the model's parameters."),
  });
}

function call(name: string, args: Json[], draw?: (element: number) => number): Json {
  const called = FUNCTIONS.get(name);
  if (!called) {
    throw new ModelError({
      cause: `there is no function "${name}".`,
      cure: didYouMean(name, FUNCTIONS.keys()) ?? "To take an element of a list, write list[1].",
    });
  }
  const { arity, optional = 0 } = called;
  if (arity === undefined ? args.length === 0 : args.length < arity || args.length > arity + optional) {
    throw new ModelError({
      cause: `it gives ${name} ${counted(args.length, "argument")}.`,
      cure: `Give it ${arity === undefined ? "at least one" : optional > 0 ? `${arity} to ${arity + optional}` : arity}.`,
    });
  }
  return called.apply(args, draw);
}

function element(list: Json[], index: number): Json {
  return list[placeIn(list, index)];
}

function holdsNaN(value: Json): boolean {
  return Array.isArray(value) ? value.some(holdsNaN) : Number.isNaN(value);
}

export function isExpression(value: unknown): value is `=${string}` {
  // The relation "==" is a choice of some blocks.
  return typeof value === "string" && value.startsWith("=") && value !== "==";
}

function copyOf(value: Json): Json {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map(copyOf);
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, copyOf(item)]));
}

/**
 * A fresh copy of `value` with each expression in it replaced by its result. Only `names.matlab` can run code. Code may
 * change its `arg`, so the copy holds no part of a parameter, unless it `mayShare`.
 */
export function evaluateValue(value: Json, names: Names, form: Form = "numbers", mayShare = false): Json {
  if (typeof value !== "object" || value === null) {
    if (!isExpression(value)) return value;
    return mayShare ? resultOf(value, names) : copyOf(resultOf(value, names));
  }
  if (isMatlabValue(value) && names.matlab) return names.matlab(value.matlab, form);
  // A part of a matrix is a row, however it lies.
  const part = (item: Json, key: string | number) =>
    evaluateValue(item, namesForPart(names, key, item), form === "matrix" ? "numbers" : form, mayShare);
  if (Array.isArray(value)) return value.map(part);
  const copy: Values = { ...value };
  for (const key of Object.keys(copy)) copy[key] = part(copy[key], key);
  return copy;
}

function resultOf(value: `=${string}`, names: Names): Json {
  try {
    const result = evaluate(parseExpression(value.slice(1)), names);
    addSize(result);
    if (holdsNaN(result))
      throw new ModelError({ cause: "its result is not a number.", cure: "Look for 0/0 or the like." });
    return result;
  } catch (error) {
    if (!(error instanceof ModelError)) throw error;
    const [{ cause, cure }] = error.problems;
    throw new ModelError({ cause: `The expression ${describeValue(value)} fails: ${cause}`, cure });
  }
}
