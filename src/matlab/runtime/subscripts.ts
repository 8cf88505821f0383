import { asMatrix, sizeOf, type Value } from "../values";
import type { AnyArray } from "./arrays";
import { checkedCount, describedFirst, fail, unsupported } from "./faults";

/** The places that one subscript names, from 0, and the shape that it has. */
export interface Subscript {
  places: number[];
  rows: number;
  columns: number;
  /** The length that an array needs to have them all. */
  reach: number;
}

export const COLON = ":";

export function subscriptOf(value: Value, length: number): Subscript {
  const places: number[] = [];
  if (value === COLON) {
    for (let place = 0; place < length; place++) places.push(place);
    return { places, rows: length, columns: 1, reach: length };
  }
  if (typeof value === "number" && Number.isInteger(value) && value > 0)
    return { places: [value - 1], rows: 1, columns: 1, reach: value };
  const matrix = asMatrix(value);
  if (!matrix || matrix.imaginary) return fail("badsubscript", `${describedFirst(value)} cannot be an index.`);
  const { rows, columns, real } = matrix;
  if (matrix.elementClass === "logical") {
    for (let place = 0; place < real.length; place++) if (real[place] !== 0) places.push(place);
    const count = places.length;
    const [height, width] = real.length <= 1 ? [count, count] : rows === 1 ? [1, count] : [count, 1];
    return { places, rows: height, columns: width, reach: (places.at(-1) ?? -1) + 1 };
  }
  let reach = 0;
  for (const index of real) {
    if (!Number.isInteger(index) || index < 1)
      fail("badsubscript", `The index is ${index}.`, "An index is a whole number from 1, or a logical.");
    places.push(index - 1);
    reach = Math.max(reach, index);
  }
  return { places, rows, columns, reach };
}

/** Subscripts past the second may only name the one page that there is. */
export function inTwoDimensions(args: readonly Value[], isAssigned: boolean): readonly Value[] {
  if (args.length <= 2) return args;
  for (const arg of args.slice(2)) {
    const { places, reach } = subscriptOf(arg, 1);
    if (reach > 1 && !isAssigned) fail("badsubscript", `The index is ${reach}, but the array has only two dimensions.`);
    if (places.length !== 1 || reach !== 1)
      unsupported("Arrays of more than two dimensions are not supported.", "Keep the pages in a cell.");
  }
  return args.slice(0, 2);
}

export function within(subscript: Subscript, length: number, noun: string): Subscript {
  if (subscript.reach <= length) return subscript;
  return fail(
    "badsubscript",
    `The index is ${subscript.reach}, but the array has ${length} ${noun}${length === 1 ? "" : "s"}.`,
  );
}

export function crossed(rows: Subscript, columns: Subscript, height: number): number[] {
  checkedCount(rows.places.length, columns.places.length);
  const places: number[] = [];
  for (const column of columns.places) for (const row of rows.places) places.push(column * height + row);
  return places;
}

/** The elements that subscripts read, and the shape of the result. */
export function selection(array: AnyArray, all: readonly Value[]): Omit<Subscript, "reach"> {
  const args = inTwoDimensions(all, false);
  const { rows, columns } = array;
  if (args.length === 0) return { ...subscriptOf(COLON, rows * columns), rows, columns };
  if (args.length === 2) {
    const down = within(subscriptOf(args[0], rows), rows, "row");
    const across = within(subscriptOf(args[1], columns), columns, "column");
    return { places: crossed(down, across, rows), rows: down.places.length, columns: across.places.length };
  }
  const subscript = within(subscriptOf(args[0], rows * columns), rows * columns, "element");
  const { places } = subscript;
  // A vector indexed by a vector keeps its direction.
  if (args[0] === COLON || (rows === 1) === (columns === 1) || (subscript.rows !== 1 && subscript.columns !== 1))
    return subscript;
  return rows === 1 ? { places, rows, columns: places.length } : { places, rows: places.length, columns };
}

/** The place of the one existing element that plain numbers name, or else -1. */
export function placeOf({ rows, columns }: AnyArray, args: readonly Value[]): number {
  const row = args[0];
  if (typeof row !== "number" || !Number.isInteger(row) || row < 1) return -1;
  if (args.length === 1) return row <= rows * columns ? row - 1 : -1;
  const column = args[1];
  if (args.length > 2 || typeof column !== "number" || !Number.isInteger(column)) return -1;
  return row <= rows && column >= 1 && column <= columns ? (column - 1) * rows + row - 1 : -1;
}

/** `end` as subscript number `position`, from 0, of `count`. */
export function lastIndex(value: Value, position: number, count: number): number {
  const [rows, columns] = sizeOf(value);
  return count === 1 ? rows * columns : position === 0 ? rows : position === 1 ? columns : 1;
}
