// All that generated code calls. Each operator has its own short path for plain numbers, for the compiler to inline.

import type { Warner } from "../builtins/linear-algebra";
import { Cell, EMPTY, FunctionHandle, Matrix, type Value } from "../values";
import { assign, assignEach, pathsOf, peek, type Subscripts, withField } from "./assignment";
import { hasRealPower, realPower } from "./complex";
import { cellRow, concatenate } from "./concatenation";
import { described, fail } from "./faults";
import { applied, contents, Field, fieldOf, member, ofElement, shareAll, singleField } from "./indexing";
import { binary, isTrue, isTrueScalar, unary } from "./operators";
import { share } from "./ownership";
import { columnsOf, range, steps } from "./ranges";
import { first, flat, only, results } from "./results";
import { Box } from "./scope";
import { withElements } from "./storing";
import { textOf } from "./strings";
import { lastIndex } from "./subscripts";

type Operator = (a: Value, b: Value, warner?: Warner) => Value;

const isPlain = (value: Value) => typeof value === "number" || typeof value === "boolean";

/** Logicals count as numbers, and are common enough in arithmetic to be spared the making of matrices. */
function general(name: keyof typeof SCALAR_FIRST, a: Value, b: Value, warner?: Warner): Value {
  return isPlain(a) && isPlain(b) ? SCALAR_FIRST[name](Number(a), Number(b)) : binary(name, a, b, warner);
}

// prettier-ignore
const SCALAR_FIRST = {
  plus: (a, b): Value => (typeof a === "number" && typeof b === "number" ? a + b : general("plus", a, b)),
  minus: (a, b): Value => (typeof a === "number" && typeof b === "number" ? a - b : general("minus", a, b)),
  times: (a, b): Value => (typeof a === "number" && typeof b === "number" ? a * b : general("times", a, b)),
  mtimes: (a, b): Value => (typeof a === "number" && typeof b === "number" ? a * b : general("mtimes", a, b)),
  rdivide: (a, b): Value => (typeof a === "number" && typeof b === "number" ? a / b : general("rdivide", a, b)),
  mrdivide: (a, b, warner?): Value => (typeof a === "number" && typeof b === "number" ? a / b : general("mrdivide", a, b, warner)),
  eq: (a, b): Value => (typeof a === "number" && typeof b === "number" ? a === b : general("eq", a, b)),
  ne: (a, b): Value => (typeof a === "number" && typeof b === "number" ? a !== b : general("ne", a, b)),
  lt: (a, b): Value => (typeof a === "number" && typeof b === "number" ? a < b : general("lt", a, b)),
  le: (a, b): Value => (typeof a === "number" && typeof b === "number" ? a <= b : general("le", a, b)),
  gt: (a, b): Value => (typeof a === "number" && typeof b === "number" ? a > b : general("gt", a, b)),
  ge: (a, b): Value => (typeof a === "number" && typeof b === "number" ? a >= b : general("ge", a, b)),
} satisfies Record<string, Operator>;

function raised(name: string, a: Value, b: Value, warner?: Warner): Value {
  return typeof a === "number" && typeof b === "number" && hasRealPower(a, b)
    ? realPower(a, b)
    : binary(name, a, b, warner);
}

const OTHER_OPERATORS = {
  power: (a, b) => raised("power", a, b),
  mpower: (a, b, warner) => raised("mpower", a, b, warner),
  ldivide: (a, b) => binary("ldivide", a, b),
  mldivide: (a, b, warner) => binary("mldivide", a, b, warner),
  and: (a, b) => (isPlain(a) && isPlain(b) ? Number(isTrue(a)) + Number(isTrue(b)) === 2 : binary("and", a, b)),
  or: (a, b) => (isPlain(a) && isPlain(b) ? Number(isTrue(a)) + Number(isTrue(b)) > 0 : binary("or", a, b)),
} satisfies Record<string, Operator>;

function subject(value: Value): Value {
  if (isPlain(value)) return value;
  const text = textOf(value);
  if (text !== undefined) return text;
  // An empty subject, such as a message that has not come, matches no number.
  if (value instanceof Matrix && value.real.length <= 1) return value;
  return fail("badSwitchExpression", `A switch needs a number or a text, but is given ${described(value)}.`);
}

function matches(chosen: Value, label: Value): boolean {
  if (typeof chosen === "number" && typeof label === "number") return chosen === label;
  if (label instanceof Cell) return label.items.some((item) => matches(chosen, item));
  const text = textOf(label);
  if (typeof chosen === "string" || text !== undefined) return chosen === text;
  return (
    (isPlain(label) || (label instanceof Matrix && label.real.length === 1)) && isTrue(binary("eq", chosen, label))
  );
}

export const SUPPORT = {
  ...SCALAR_FIRST,
  ...OTHER_OPERATORS,
  uminus: (a: Value) => (typeof a === "number" ? -a : unary("uminus", a)),
  uplus: (a: Value) => (typeof a === "number" ? a : unary("uplus", a)),
  not: (a: Value) => (isPlain(a) ? !isTrue(a) : unary("not", a)),
  transpose: (a: Value) => (typeof a === "number" ? a : unary("transpose", a)),
  ctranspose: (a: Value) => (typeof a === "number" ? a : unary("ctranspose", a)),
  decides: (value: Value, decisive: boolean) => isPlain(value) && isTrue(value) === decisive,
  row: (values: Value[]) => concatenate("horzcat", values),
  column: (values: Value[]) => concatenate("vertcat", values),
  rest: (args: readonly Value[], from: number) => cellRow(args.slice(from)),
  sum: (counts: number[]) => counts.reduce((sum, count) => sum + count, 0),
  box: (value?: Value) => new Box(value),
  parentheses: (args: Value[]): Subscripts => ({ isBraced: false, args }),
  braces: (args: Value[]): Subscripts => ({ isBraced: true, args }),
  fieldNamed: (name: Value) =>
    new Field(textOf(name) ?? fail("mustBeFieldName", `A field's name must be text, but is ${described(name)}.`)),
  end: (value: Value, position: number, count: number) =>
    value instanceof FunctionHandle ? undefined : lastIndex(value, position, count),
  strayEnd: () =>
    fail("UndefinedFunction", '"end" stands for the last index of a variable, but no variable is indexed here.'),
  EMPTY,
  applied,
  assign,
  assignEach,
  cellRow,
  columnsOf,
  contents,
  fieldOf,
  first,
  flat,
  isTrue,
  isTrueScalar,
  matches,
  member,
  ofElement,
  only,
  pathsOf,
  peek,
  range,
  results,
  share,
  shareAll,
  singleField,
  steps,
  subject,
  withElements,
  withField,
};
