import { type ElementClass, type Matrix, matrixOf, type Value } from "../values";
import { type Complex, divide, hasRealPower, power, realPower, times } from "./complex";
import { fitted, isInteger } from "./elements";
import { checkedCount, described, describedFirst, fail } from "./faults";

export interface Elementwise {
  real: (a: number, b: number) => number;
  /** Without it, only the real parts count. */
  complex?: (a: Complex, b: Complex) => Complex;
  isLogical?: boolean;
}

export function truthOf(element: number): boolean {
  return Number.isNaN(element) ? fail("nologicalnan", "NaN is neither true nor false.") : element !== 0;
}

const test = (
  holds: (a: number, b: number) => boolean,
  complex?: (a: Complex, b: Complex) => boolean,
): Elementwise => ({
  real: (a, b) => Number(holds(a, b)),
  complex: complex && ((a, b) => [Number(complex(a, b)), 0]),
  isLogical: true,
});

const POWER: Elementwise = { real: realPower, complex: power };

export const ELEMENTWISE: ReadonlyMap<string, Elementwise> = new Map(
  Object.entries<Elementwise>({
    plus: { real: (a, b) => a + b, complex: (a, b) => [a[0] + b[0], a[1] + b[1]] },
    minus: { real: (a, b) => a - b, complex: (a, b) => [a[0] - b[0], a[1] - b[1]] },
    times: { real: (a, b) => a * b, complex: times },
    rdivide: { real: (a, b) => a / b, complex: divide },
    ldivide: { real: (a, b) => b / a, complex: (a, b) => divide(b, a) },
    power: POWER,
    eq: test(
      (a, b) => a === b,
      (a, b) => a[0] === b[0] && a[1] === b[1],
    ),
    ne: test(
      (a, b) => a !== b,
      (a, b) => a[0] !== b[0] || a[1] !== b[1],
    ),
    lt: test((a, b) => a < b),
    le: test((a, b) => a <= b),
    gt: test((a, b) => a > b),
    ge: test((a, b) => a >= b),
    and: test((a, b) => Number(truthOf(a)) + Number(truthOf(b)) === 2),
    or: test((a, b) => Number(truthOf(a)) + Number(truthOf(b)) > 0),
  }),
);

export function arithmeticClass({ elementClass: a }: Matrix, { elementClass: b }: Matrix): ElementClass {
  if (isInteger(a) && isInteger(b) && a !== b)
    fail("mixedClasses", `An ${a} cannot be combined with an ${b}.`, "Convert one to the class of the other.");
  return isInteger(a) ? a : isInteger(b) ? b : a === "single" || b === "single" ? "single" : "double";
}

/** The size that a dimension of 1 is spread to, or -1 if the two do not fit. */
function spread(a: number, b: number): number {
  return a === b || b === 1 ? a : a === 1 ? b : -1;
}

export function elementwise(operation: Elementwise, a: Matrix, b: Matrix): Value {
  const [rows, columns] = [spread(a.rows, b.rows), spread(a.columns, b.columns)];
  if (rows < 0 || columns < 0)
    fail("sizeDimensionsMustMatch", `The sizes of ${described(a)} and ${described(b)} do not agree.`);
  const elementClass = operation.isLogical ? "logical" : arithmeticClass(a, b);
  const isComplex =
    a.imaginary ??
    b.imaginary ??
    (operation === POWER && a.real.some((base) => base < 0) && b.real.some((exponent) => !hasRealPower(-1, exponent)));
  const complex = isComplex ? operation.complex : undefined;
  const real = new Float64Array(checkedCount(rows, columns));
  const imaginary = complex && new Float64Array(real.length);
  for (let column = 0, at = 0; column < columns; column++) {
    const [aStart, bStart] = [a.columns === 1 ? 0 : column * a.rows, b.columns === 1 ? 0 : column * b.rows];
    for (let row = 0; row < rows; row++, at++) {
      const i = a.rows === 1 ? aStart : aStart + row;
      const j = b.rows === 1 ? bStart : bStart + row;
      if (complex && imaginary)
        [real[at], imaginary[at]] = complex([a.real[i], a.imaginary?.[i] ?? 0], [b.real[j], b.imaginary?.[j] ?? 0]);
      else real[at] = operation.real(a.real[i], b.real[j]);
    }
  }
  if (operation.isLogical) return matrixOf(rows, columns, real, elementClass);
  return matrixOf(
    rows,
    columns,
    fitted(real, elementClass),
    elementClass,
    imaginary && fitted(imaginary, elementClass),
  );
}

export function matrixProduct(a: Matrix, b: Matrix): Value {
  if (a.columns !== b.rows) {
    fail(
      "innerdim",
      `${describedFirst(a)} cannot be multiplied by ${described(b)}.`,
      "The first needs as many columns as the second has rows. To multiply element by element, use .* instead.",
    );
  }
  const { rows, columns: inner } = a;
  const count = checkedCount(rows, b.columns);
  function addProduct(sum: Float64Array, sign: number, left?: Float64Array, right?: Float64Array): Float64Array {
    if (!left || !right) return sum;
    for (let column = 0; column < b.columns; column++) {
      for (let k = 0; k < inner; k++) {
        const factor = sign * right[column * inner + k];
        for (let row = 0; row < rows; row++) sum[column * rows + row] += left[k * rows + row] * factor;
      }
    }
    return sum;
  }
  const real = addProduct(addProduct(new Float64Array(count), 1, a.real, b.real), -1, a.imaginary, b.imaginary);
  const imaginary =
    (a.imaginary ?? b.imaginary) &&
    addProduct(addProduct(new Float64Array(count), 1, a.real, b.imaginary), 1, a.imaginary, b.real);
  const elementClass = arithmeticClass(a, b);
  return matrixOf(rows, b.columns, fitted(real, elementClass), elementClass, imaginary);
}
