import { matrixPower, solve, type Warner } from "../builtins/linear-algebra";
import { asMatrix, Cell, Matrix, MatlabObject, matrixOf, Struct, type Value } from "../values";
import { picked } from "./arrays";
import { fitted, numbersOf } from "./elements";
import { arithmeticClass, ELEMENTWISE, elementwise, matrixProduct, truthOf } from "./elementwise";
import { described, fail } from "./faults";
import { operated } from "./objects";

/** What the matrix operators do when the operand that matters is a scalar. */
const BY_ELEMENT = new Map([
  ["mtimes", "times"],
  ["mrdivide", "rdivide"],
  ["mldivide", "ldivide"],
  ["mpower", "power"],
]);

function refuse(name: string, operands: readonly Value[]): never {
  const isCompared = name === "eq" || name === "ne";
  return fail(
    "UndefinedFunction",
    `The operator "${name}" is not defined for ${operands.map(described).join(" and ")}.`,
    isCompared ? "Compare them with isequal or strcmp." : undefined,
  );
}

/** An operator by the name of its function, such as "plus". */
export function binary(name: string, left: Value, right: Value, warner?: Warner): Value {
  const a = asMatrix(left);
  const b = asMatrix(right);
  if (!a || !b) return operated(name, [left, right]) ?? refuse(name, [left, right]);
  const [isScalarA, isScalarB] = [a.real.length === 1, b.real.length === 1];
  if (name === "mtimes" && !isScalarA && !isScalarB) return matrixProduct(a, b);
  if (name === "mldivide" && !isScalarA) return solve(left, right, warner);
  if (name === "mrdivide" && !isScalarB)
    return unary("transpose", solve(unary("transpose", right), unary("transpose", left), warner));
  if (name === "mpower" && !(isScalarA && isScalarB)) return matrixPower(left, right, warner);
  return elementwise(ELEMENTWISE.get(BY_ELEMENT.get(name) ?? name) ?? refuse(name, [left, right]), a, b);
}

function transposed(array: Matrix | Cell | Struct): Value {
  const { rows, columns } = array;
  const places = Array.from({ length: rows * columns }, (_, at) => (at % columns) * rows + Math.floor(at / columns));
  return picked(array, places, columns, rows);
}

export function unary(name: string, operand: Value): Value {
  if (operand instanceof MatlabObject) return operated(name, [operand]) ?? refuse(name, [operand]);
  const isTransposed = name === "transpose" || name === "ctranspose";
  if (isTransposed && (operand instanceof Cell || operand instanceof Struct)) return transposed(operand);
  const matrix = asMatrix(operand) ?? refuse(name, [operand]);
  const { rows, columns, real, imaginary } = matrix;
  const negated = (parts: Float64Array) => parts.map((part) => -part);
  if (name === "ctranspose" && imaginary)
    return transposed(new Matrix(rows, columns, real, matrix.elementClass, negated(imaginary)));
  if (isTransposed) return transposed(matrix);
  if (name === "not") {
    const falsities = real.map((part, at) => Number(!truthOf(part) && !imaginary?.[at]));
    return matrixOf(rows, columns, falsities, "logical");
  }
  const elementClass = arithmeticClass(matrix, matrix);
  if (name === "uplus") return matrixOf(rows, columns, real, elementClass, imaginary);
  if (name !== "uminus") refuse(name, [operand]);
  return matrixOf(rows, columns, fitted(negated(real), elementClass), elementClass, imaginary && negated(imaginary));
}

/** A condition holds if it is not empty and has no zero. */
export function isTrue(value: Value): boolean {
  if (typeof value === "boolean") return value;
  if (typeof value === "number") return truthOf(value);
  const { real, imaginary } = numbersOf(value, "a condition");
  return real.length > 0 && real.every((part, at) => truthOf(part) || Boolean(imaginary?.[at]));
}

/** An operand of && or ||. */
export function isTrueScalar(value: Value): boolean {
  if (typeof value === "boolean") return value;
  if (typeof value === "number" || numbersOf(value, "a condition").real.length === 1) return isTrue(value);
  return fail(
    "nonLogicalConditional",
    `The operands of && and || must be scalars, but one is ${described(value)}.`,
    "Use any, all or isempty on it.",
  );
}
