import type { Json } from "../../model/document";
import { chosen, operand } from "./fields";
import type { MappingTable, Reading } from "./mapping";
import {
  allSampledIfAsked,
  composite,
  countOf,
  filter,
  joiner,
  paramOf,
  type Plain,
  requireSettings,
  series,
  sizeOfValue,
  source,
  unchanged,
} from "./simulink-reading";

/** One sign for each input, from a list in which "|" is a gap, or from a count. */
function signsOf(reading: Reading, fallback: string, [first, second]: string): string {
  const marks = [...reading.text("Inputs", fallback).replace(/[\s|]/g, "")];
  const isList = marks.length > 0 && marks.every((mark) => mark === first || mark === second);
  return isList ? marks.join("") : first.repeat(countOf(reading, "Inputs", fallback));
}

/** A vector has one dimension to collapse. */
function requireFirstDimension(reading: Reading, inputs: number): void {
  if (inputs === 1 && reading.text("CollapseMode", "All dimensions") !== "All dimensions")
    requireSettings(reading, { CollapseDim: "1" });
}

export function matrixGain(reading: Reading, matrix: string): Plain {
  const [rows] = sizeOfValue(reading, matrix);
  const gain = paramOf(reading, matrix, "matrix");
  return filter("gain", rows === 1 ? { gain, asRow: true } : { gain });
}

function gain(reading: Reading): Plain {
  const factor = operand(reading, "Gain", "1");
  const [rows, columns] = sizeOfValue(reading, factor);
  const asWritten = () => filter("gain", { gain: reading.param("Gain", "1", "vector") });
  if (rows * columns === 1 && reading.isKnown(factor)) return asWritten();
  return chosen(reading, "Multiplication", "Element-wise(K.*u)", {
    "Element-wise(K.*u)"() {
      if (rows === 1) return asWritten();
      if (columns === 1) return filter("gain", { gain: paramOf(reading, `${factor}.'`, "vector") });
      return reading.refuse(
        "It multiplies by a matrix element by element, but Tickloom's signals are vectors.",
        "Set its multiplication to Matrix(K*u), if that is what is meant.",
      );
    },
    "Matrix(K*u)": () => matrixGain(reading, factor),
    "Matrix(K*u) (u vector)": () => matrixGain(reading, factor),
    "Matrix(u*K)": () => matrixGain(reading, `${factor}.'`),
  })();
}

function product(reading: Reading): Plain {
  const operators = signsOf(reading, "2", "*/");
  const isMatrix = chosen(reading, "Multiplication", "Element-wise(.*)", {
    "Element-wise(.*)": false,
    "Matrix(*)": true,
  });
  if (!isMatrix) {
    requireFirstDimension(reading, operators.length);
    return joiner("product", operators.length, { operators });
  }
  if (operators.includes("/"))
    reading.refuse("It inverts a matrix.", "Use a Gain with the inverse, or a MATLAB Function block.");
  const last = reading.feederOf(operators.length);
  const isRow = /^(transpose|hermitian|Row)/.test(last?.text(["Operator", "OutputDimensionality"], "") ?? "");
  if (isRow && operators.length > 1)
    reading.refuse(
      "Its last factor is a row, but Tickloom's signals are vectors.",
      "Multiply in a MATLAB Function block.",
    );
  reading.notice("Its last factor is taken as a column, so two vectors give their inner product.");
  return joiner("matrixProduct", operators.length, { inputs: operators.length });
}

const unary = (name: string) => filter("function", { function: name });
const binary = (name: string) => joiner("function", 2, { function: name });
const unaries = (...names: string[]) => Object.fromEntries(names.map((name) => [name, unary(name)]));

const mathFunctions = (): Record<string, Plain> => ({
  ...unaries("exp", "log", "log10", "square", "sqrt", "reciprocal"),
  ...Object.fromEntries(["pow", "hypot", "rem", "mod"].map((name) => [name, binary(name)])),
  "magnitude^2": unary("square"),
  "10^u": composite(1, { ten: [source("constant", { value: 10 })], power: [binary("pow"), "ten", "in1"] }, "power"),
  // A signal is real, and neither a row nor a column.
  conj: unchanged(),
  transpose: unchanged(),
  hermitian: unchanged(),
});

const signedRoot = () =>
  composite(
    1,
    {
      sign: [unary("sign"), "in1"],
      size: [filter("abs"), "in1"],
      root: [unary("sqrt"), "size"],
      product: [joiner("product", 2), "sign", "root"],
    },
    "product",
  );

const RELATIONS = { "==": "==", "~=": "!=", "<": "<", "<=": "<=", ">=": ">=", ">": ">" };

const compareTo = (reading: Reading, level: Json) =>
  joiner("compare", 1, { relation: chosen(reading, "relop", "<=", RELATIONS), level });

function logic(reading: Reading): Plain {
  const gates = { AND: "and", OR: "or", NAND: "nand", NOR: "nor", XOR: "xor", NXOR: "nxor", NOT: "not" };
  const operator = chosen(reading, "Operator", "AND", gates);
  const not = joiner("logic", 1, { operator: "not" });
  if (operator === "not") return not;
  const inputs = countOf(reading, "Inputs", "2");
  if (operator === "nxor") return series({ xor: joiner("logic", inputs, { operator: "xor", inputs }), not });
  return joiner("logic", inputs, { operator, inputs });
}

function lookup(reading: Reading): Plain {
  requireSettings(reading, { DataSpecification: "Table and breakpoints", BreakpointsSpecification: "Explicit values" });
  requireSettings(reading, { TableSource: "Dialog", BreakpointsForDimension1Source: "Dialog" });
  chosen(reading, "NumberOfTableDimensions", "2", { 1: true });
  const methods = { Linear: "linear", "Linear point-slope": "linear", "Linear Lagrange": "linear", Flat: "hold" };
  return filter("lookup", {
    x: reading.param("BreakpointsForDimension1", "[10,22,31]", "vector"),
    y: reading.param("Table", "[4 5 6]", "vector"),
    between: chosen(reading, "InterpMethod", "Linear", { ...methods, "None - Flat": "hold" }),
    beyond: chosen(reading, "ExtrapMethod", "Linear", { Linear: "extend", Clip: "hold", "None - Clip": "hold" }),
  });
}

export const MATH: MappingTable = allSampledIfAsked({
  Gain: gain,
  Product: product,
  Sum(reading) {
    const signs = signsOf(reading, "++", "+-");
    requireFirstDimension(reading, signs.length);
    return joiner("sum", signs.length, { signs });
  },
  "Slider Gain": (reading) => filter("gain", { gain: reading.param("gain", "1", "number") }),
  UnaryMinus: () => filter("gain", { gain: -1 }),
  "Radians to Degrees": () => filter("gain", { gain: "=180/pi" }),
  "Degrees to Radians": () => filter("gain", { gain: "=pi/180" }),
  Bias: (reading) => filter("bias", { bias: reading.param("Bias", "0", "vector") }),
  DotProduct: () => series({ product: joiner("product", 2), sum: joiner("sum", 1, { signs: "+" }) }),
  Abs: () => filter("abs"),
  Signum: () => unary("sign"),
  Math(reading) {
    const isSigned = reading.text("Operator", "exp") === "pow" && reading.isOn("SignedPower", false);
    if (isSigned) reading.notice("Its power of a number below 0 is a number only if the exponent is whole.");
    return chosen(reading, "Operator", "exp", mathFunctions());
  },
  Sqrt: (reading) =>
    chosen(reading, "Operator", "sqrt", {
      sqrt: unary("sqrt"),
      signedSqrt: signedRoot(),
      rSqrt: series({ root: unary("sqrt"), reciprocal: unary("reciprocal") }),
    }),
  Trigonometry(reading) {
    requireSettings(reading, { ApproximationMethod: "None" });
    return chosen(reading, "Operator", "sin", {
      ...unaries("sin", "cos", "tan", "asin", "acos", "atan", "sinh", "cosh", "tanh"),
      atan2: binary("atan2"),
      sincos: composite(1, { sin: [unary("sin"), "in1"], cos: [unary("cos"), "in1"] }, "sin", "cos"),
    });
  },
  Rounding: (reading) =>
    chosen(reading, "Operator", "floor", { ...unaries("floor", "ceil", "round"), fix: unary("trunc") }),
  MinMax(reading) {
    const inputs = countOf(reading, "Inputs", "1");
    return joiner("minMax", inputs, {
      function: chosen(reading, "Function", "min", { min: "min", max: "max" }),
      inputs,
    });
  },
  Logic: logic,
  RelationalOperator: (reading) => joiner("compare", 2, { relation: chosen(reading, "Operator", ">=", RELATIONS) }),
  "Compare To Constant": (reading) => compareTo(reading, reading.param("const", "3", "vector")),
  "Compare To Zero": (reading) => compareTo(reading, 0),
  Switch(reading) {
    const criteria = { "u2 >= Threshold": ">=", "u2 > Threshold": ">", "u2 ~= 0": "!=" };
    const relation = chosen(reading, "Criteria", "u2 >= Threshold", criteria);
    const threshold = relation === "!=" ? 0 : reading.param("Threshold", "0", "vector");
    return { ...source("switch", { relation, threshold }), inputs: ["in1", "control", "in2"] };
  },
  Saturate: (reading) =>
    filter("saturation", {
      lower: reading.param("LowerLimit", "-0.5", "vector"),
      upper: reading.param("UpperLimit", "0.5", "vector"),
    }),
  DeadZone: (reading) =>
    filter("deadZone", {
      lower: reading.param("LowerValue", "-0.5", "vector"),
      upper: reading.param("UpperValue", "0.5", "vector"),
    }),
  Quantizer: (reading) => filter("quantizer", { interval: reading.param("QuantizationInterval", "0.5", "number") }),
  Lookup: (reading) =>
    filter("lookup", {
      x: reading.param("InputValues", "[-5:5]", "vector"),
      y: reading.param(["Table", "OutputValues"], "tanh([-5:5])", "vector"),
      ...chosen(reading, "LookUpMeth", "Interpolation-Extrapolation", {
        "Interpolation-Extrapolation": { between: "linear", beyond: "extend" },
        "Interpolation-Use End Values": { between: "linear", beyond: "hold" },
        "Use Input Below": { between: "hold", beyond: "hold" },
      }),
    }),
  "Lookup_n-D": lookup,
});
