import { asMatrix, type ElementClass, INTEGER_CLASSES, type Matrix, type Value } from "../values";
import { describedFirst, fail } from "./faults";

type Limits = readonly [least: number, greatest: number];

const LIMITS = new Map<string, Limits>(
  INTEGER_CLASSES.map((name) => {
    const count = 2 ** Number(name.replace(/\D+/, ""));
    return [name, name.startsWith("u") ? [0, count - 1] : [-count / 2, count / 2 - 1]];
  }),
);

export const isInteger = (className: string): boolean => LIMITS.has(className);
export const limitsOf = (className: string): Limits => LIMITS.get(className) ?? [-Infinity, Infinity];
export const roundAway = (x: number): number => (x < 0 ? -Math.round(-x) : Math.round(x));

/** Rounds and saturates fresh elements, in place, to what their class can hold. */
export function fitted(elements: Float64Array, elementClass: ElementClass): Float64Array {
  if (elementClass === "single") elements.forEach((element, at) => (elements[at] = Math.fround(element)));
  const limits = LIMITS.get(elementClass === "char" ? "uint16" : elementClass);
  if (!limits) return elements;
  for (let at = 0; at < elements.length; at++)
    elements[at] = Math.min(Math.max(roundAway(elements[at]), limits[0]), limits[1]) || 0;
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
  return asMatrix(value) ?? fail("UndefinedFunction", `${describedFirst(value)} cannot be ${use}.`);
}
