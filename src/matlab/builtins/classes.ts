import { fitted, isInteger, limitsOf } from "../runtime/elements";
import { arithmeticClass } from "../runtime/elementwise";
import { checkedCount } from "../runtime/faults";
import { textOf } from "../runtime/strings";
import {
  asMatrix,
  Cell,
  classOf,
  type ElementClass,
  INTEGER_CLASSES,
  type Matrix,
  matrixOf,
  type Value,
} from "../values";
import { fault, isString, isText, numeric, option, realMatrix, text, unsupported, vector, wrong } from "./arguments";
import { linesOf, ofLines } from "./arrays";
import { eachOf, MANY, type Topic } from "./topic";

export const NUMBER_CLASSES = ["double", "single", ...INTEGER_CLASSES] as const;

const isFloat = (name: string): boolean => name === "double" || name === "single";
const isNumeric = (name: string): boolean => isFloat(name) || isInteger(name);

/** The numbers of `value` in a class, rounded and saturated. */
export function converted(value: Value, elementClass: ElementClass): Value {
  const { rows, columns, real, imaginary } = numeric(value);
  const fit = (part: Float64Array) => fitted(part.slice(), elementClass);
  if (isFloat(elementClass)) return matrixOf(rows, columns, fit(real), elementClass, imaginary && fit(imaginary));
  realMatrix(value);
  if (elementClass === "logical") {
    if (real.some(Number.isNaN)) throw fault("NaN is neither true nor false.", "Test for it with isnan first.");
    return matrixOf(
      rows,
      columns,
      real.map((x) => Number(x !== 0)),
      "logical",
    );
  }
  return matrixOf(rows, columns, fit(real), elementClass);
}

/** A computed double, in the class that its sources call for. */
export function classedLike(result: Value, a: Matrix, b = a): Value {
  const elementClass = arithmeticClass(a, b);
  return elementClass === "double" ? result : converted(result, elementClass);
}

function textLines(value: Value): string[] {
  if (value instanceof Cell)
    return value.items.flatMap((item) => (item instanceof Cell ? text(item) : textLines(item)));
  const lines = isText(value) ? [text(value)] : linesOf(numeric(converted(value, "char")));
  return lines.length > 0 ? lines : [""];
}

function isa(value: Value, name: string): boolean {
  const own = classOf(value);
  if (name === "lti") return ["ss", "tf", "zpk"].includes(own);
  return name === "numeric"
    ? isNumeric(own)
    : name === "float"
      ? isFloat(own)
      : name === "integer"
        ? isInteger(own)
        : own === name;
}

function double(value: Value): Value {
  if (typeof value === "number") return value;
  return isString(value) ? Number(text(value).trim() || NaN) : converted(value, "double");
}

function cast([value, name, like]: readonly Value[]): Value {
  if (like !== undefined && textOf(name) !== "like") throw wrong(name, "'like'");
  return converted(
    value,
    like === undefined ? option(name, [...NUMBER_CLASSES, "logical", "char"]) : numeric(like).elementClass,
  );
}

const STORAGE = {
  double: Float64Array,
  single: Float32Array,
  int8: Int8Array,
  int16: Int16Array,
  int32: Int32Array,
  uint8: Uint8Array,
  uint16: Uint16Array,
  uint32: Uint32Array,
};

function typecast([value, name]: readonly Value[]): Value {
  const { rows, columns, real, elementClass } = vector(realMatrix(value));
  const classes = [elementClass, name].map((given) => option(given, NUMBER_CLASSES));
  const [from, to] = classes.map((each) => {
    if (each === "int64" || each === "uint64") throw unsupported(`the bytes of ${each}`, "Use a pair of uint32.");
    return STORAGE[each];
  });
  const { buffer } = new from(real);
  if (buffer.byteLength % to.BYTES_PER_ELEMENT !== 0) throw wrong(value, `a multiple of ${to.BYTES_PER_ELEMENT} bytes`);
  const cast = Float64Array.from(new to(buffer));
  const count = checkedCount(1, cast.length);
  return rows > 1 && columns === 1
    ? matrixOf(count, 1, cast, classes[1])
    : matrixOf(Math.min(rows, 1), count, cast, classes[1]);
}

export const CLASSES: Topic = {
  title: "Classes",
  note: "`int64` and `uint64` are exact up to 2^53.",
  functions: {
    ...Object.fromEntries(
      [...NUMBER_CLASSES, "logical" as const].map((name) => [name, [1, 1, ([x]) => converted(x, name)]]),
    ),
    double: [1, 1, (args) => double(args[0])],
    char: [
      1,
      MANY,
      (args) =>
        args.length === 1 && asMatrix(args[0]) ? converted(args[0], "char") : ofLines(args.flatMap(textLines)),
    ],
    strvcat: [1, MANY, (args) => ofLines(args.flatMap(textLines).filter(Boolean))],
    cast: [2, 3, cast],
    typecast: [2, 2, typecast],
    class: [1, 1, ([value]) => classOf(value)],
    isa: [2, 2, ([value, name]) => isa(value, text(name))],
    ...eachOf({ intmin: 0, intmax: 1 }, (end) => [
      0,
      1,
      ([given = "int32"]) => {
        const name = option(given, INTEGER_CLASSES);
        return converted(limitsOf(name)[end], name);
      },
    ]),
    ...eachOf(
      {
        isnumeric: "numeric",
        isfloat: "float",
        isinteger: "integer",
        islogical: "logical",
        ischar: "char",
        isstr: "char",
        isstring: "string",
        iscell: "cell",
        isstruct: "struct",
      },
      (name) => [1, 1, (args) => isa(args[0], name)],
    ),
    isreal: [1, 1, ([value]) => asMatrix(value) !== undefined && !numeric(value).imaginary],
    iscellstr: [1, 1, ([value]) => value instanceof Cell && value.items.every((item) => classOf(item) === "char")],
  },
};
