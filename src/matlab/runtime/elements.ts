import { asMatrix, type ElementClass, type Matrix, type Value } from "../values";
import { described, fail } from "./faults";

const RANGES: Partial<Record<ElementClass, readonly [least: number, greatest: number]>> = {
  int8: [-(2 ** 7), 2 ** 7 - 1],
  int16: [-(2 ** 15), 2 ** 15 - 1],
  int32: [-(2 ** 31), 2 ** 31 - 1],
  int64: [-(2 ** 63), 2 ** 63],
  uint8: [0, 2 ** 8 - 1],
  uint16: [0, 2 ** 16 - 1],
  uint32: [0, 2 ** 32 - 1],
  uint64: [0, 2 ** 64],
};

export function isInteger(elementClass: ElementClass): boolean {
  return RANGES[elementClass] !== undefined;
}

/** Rounds and saturates fresh elements, in place, to what their class can hold. */
export function fitted(elements: Float64Array, elementClass: ElementClass): Float64Array {
  if (elementClass === "single") elements.forEach((element, at) => (elements[at] = Math.fround(element)));
  const range = RANGES[elementClass === "char" ? "uint16" : elementClass];
  if (!range) return elements;
  for (let at = 0; at < elements.length; at++) {
    const rounded = Math.sign(elements[at]) * Math.round(Math.abs(elements[at]));
    elements[at] = Math.min(Math.max(rounded, range[0]), range[1]) || 0;
  }
  return elements;
}

/** The class of an array that is put together from two. */
export function joinedClass(a: ElementClass, b: ElementClass): ElementClass {
  if (a === b) return a;
  if (a === "char" || b === "char") return "char";
  if (isInteger(a)) return a;
  if (isInteger(b)) return b;
  return a === "single" || b === "single" ? "single" : "double";
}

/** `use` completes "cannot be …". */
export function numbersOf(value: Value, use: string): Matrix {
  return asMatrix(value) ?? fail("UndefinedFunction", `A${described(value).slice(1)} cannot be ${use}.`);
}
