// `target(args) = value` and `target(args) = []`, with growth.

import { Cell, type ElementClass, EMPTY, Matrix, MatlabObject, Struct, type Value } from "../values";
import { type AnyArray, gathered, lengthened, picked, plainest, UNSET, valuesInOrder } from "./arrays";
import { fitted } from "./elements";
import { truthOf } from "./elementwise";
import { checkedCount, described, describedFirst, fail } from "./faults";
import { asArray } from "./indexing";
import { owned } from "./ownership";
import { COLON, crossed, inTwoDimensions, placeOf, subscriptOf, within } from "./subscripts";

interface Destination {
  places: number[];
  /** The size of the array afterwards. */
  rows: number;
  columns: number;
}

function destination(array: AnyArray, all: readonly Value[], source: AnyArray): Destination {
  const args = inTwoDimensions(all, true);
  const { rows, columns } = array;
  const count = source.rows * source.columns;
  const misfit = (shape: string) =>
    fail("subsassigndimmismatch", `The left side has ${shape} elements, but the right side is ${described(source)}.`);
  if (args.length === 0) fail("badsubscript", "The left side has no index between its brackets.");
  if (args.length === 1) {
    const { places, reach } = subscriptOf(args[0], rows * columns);
    if (count !== 1 && count !== places.length) misfit(String(places.length));
    if (reach <= rows * columns) return { places, rows, columns };
    if (rows === 1 || rows * columns === 0)
      return columns === 1 && rows === 0 ? { places, rows: reach, columns } : { places, rows: 1, columns: reach };
    if (columns === 1) return { places, rows: reach, columns };
    fail(
      "indexed_matrix_cannot_be_resized",
      `${describedFirst(array)} cannot grow by the single index ${reach}.`,
      "Give a row and a column.",
    );
  }
  // In [], a colon takes its length from the right side.
  const isOpen = rows === 0 && columns === 0;
  const lengthOfColon = (other: Value, whole: number) =>
    other !== COLON && subscriptOf(other, 0).places.length === 1 ? count : whole;
  const down = subscriptOf(args[0], isOpen ? lengthOfColon(args[1], source.rows) : rows);
  const across = subscriptOf(args[1], isOpen ? lengthOfColon(args[0], source.columns) : columns);
  const [height, width] = [down.places.length, across.places.length];
  const areVectors = (height === 1 || width === 1) && (source.rows === 1 || source.columns === 1);
  const fits = height * width === count && (areVectors || height === source.rows || count === 0);
  if (count !== 1 && !fits) misfit(`${height}×${width}`);
  const grownRows = Math.max(rows, down.reach);
  return { places: crossed(down, across, grownRows), rows: grownRows, columns: Math.max(columns, across.reach) };
}

/** The array at its new size, free to be changed in these places. */
function prepared(array: AnyArray, { places, rows, columns }: Destination): AnyArray {
  const [before, count] = [array.rows * array.columns, checkedCount(rows, columns)];
  if (array.isOwned && rows === array.rows && columns === array.columns) return array;
  const keepsPlaces = rows === array.rows || array.columns <= 1 || before === 0;
  if (array instanceof Matrix) {
    const isAppended = keepsPlaces && count > before && (array.isOwned || places.every((place) => place >= before));
    if (isAppended && !array.imaginary) return lengthened(array, rows, columns);
    const padded = (parts: Float64Array) => {
      const result = new Float64Array(count);
      if (keepsPlaces) result.set(parts);
      else
        for (let column = 0; column < array.columns; column++)
          result.set(parts.subarray(column * array.rows, (column + 1) * array.rows), column * rows);
      return result;
    };
    return owned(
      new Matrix(rows, columns, padded(array.real), array.elementClass, array.imaginary && padded(array.imaginary)),
    );
  }
  if (!keepsPlaces) {
    const old = Array.from({ length: count }, (_, at) => {
      const [row, column] = [at % rows, Math.floor(at / rows)];
      return row < array.rows && column < array.columns ? column * array.rows + row : -1;
    });
    return owned(gathered(array, old, rows, columns));
  }
  const length = array instanceof Cell ? count : checkedCount(count, array.fields.length);
  const held = array instanceof Cell ? array.items : array.values;
  const values = array.isOwned ? held : held.slice();
  while (values.length < length) values.push(EMPTY);
  return owned(
    array instanceof Cell ? new Cell(rows, columns, values) : new Struct(array.fields, values, rows, columns),
  );
}

/** An array keeps its class, whatever is stored in it, but it may become complex. */
function widened(target: Matrix, source: Matrix): Matrix {
  if (target !== UNSET && (target.imaginary || !source.imaginary)) return target;
  const { elementClass } = target === UNSET ? source : target;
  const imaginary = source.imaginary && new Float64Array(target.real.length);
  return owned(new Matrix(target.rows, target.columns, target.real.slice(), elementClass, imaginary));
}

function converted({ real, elementClass: from }: Matrix, to: ElementClass): Float64Array {
  if (from === to) return real;
  return to === "logical" ? real.map((element) => Number(truthOf(element))) : fitted(real.slice(), to);
}

function storeNumbers(source: Matrix, args: readonly Value[], target: Matrix): Value {
  const where = destination(target, args, source);
  const holder = widened(target, source);
  const real = converted(source, holder.elementClass);
  const result = prepared(holder, where) as Matrix;
  where.places.forEach((place, at) => {
    const from = real.length === 1 ? 0 : at;
    result.real[place] = real[from];
    if (result.imaginary) result.imaginary[place] = source.imaginary?.[from] ?? 0;
  });
  return plainest(result);
}

function storeValues(source: Cell | Struct, args: readonly Value[], target: Cell | Struct): Value {
  const width = target instanceof Cell ? 1 : target.fields.length;
  const values = source instanceof Cell ? source.items : valuesInOrder(source, (target as Struct).fields);
  const where = destination(target, args, source);
  const result = prepared(target, where) as Cell | Struct;
  const held = result instanceof Cell ? result.items : result.values;
  where.places.forEach((place, at) => {
    const from = values.length === width ? 0 : at;
    for (let field = 0; field < width; field++) held[place * width + field] = values[from * width + field];
  });
  return result;
}

/** `target(args) = value` */
export function withElements(value: Value, args: readonly Value[], target: Value = UNSET): Value {
  if (typeof value === "number" && target instanceof Matrix && target.elementClass === "double" && !target.imaginary) {
    const place = placeOf(target, args);
    if (place >= 0 && target.isOwned) {
      target.real[place] = value;
      return target;
    }
  }
  if (target instanceof MatlabObject && target.withIndexed) return target.withIndexed(args, value);
  const [array, source] = [asArray(target), asArray(value)];
  if (array instanceof Matrix && source instanceof Matrix) return storeNumbers(source, args, array);
  if (array instanceof Cell) return storeValues(source instanceof Cell ? source : new Cell(1, 1, [value]), args, array);
  const isEmpty = array !== undefined && array.rows * array.columns === 0;
  if (source instanceof Struct && array instanceof Struct && !(isEmpty && array.fields.length === 0))
    return storeValues(source, args, array);
  if (isEmpty && source instanceof Struct) return storeValues(source, args, new Struct(source.fields, [], 0, 0));
  if (isEmpty && source instanceof Cell) return storeValues(source, args, new Cell(0, 0, []));
  if (!source && (isEmpty || !array) && args.every((arg) => arg === 1)) return value;
  return fail(
    "invalidConversion",
    `${describedFirst(value)} cannot be stored in ${described(target)}.`,
    "A cell holds anything: assign with { }.",
  );
}

/** `target(args) = []` */
export function without(all: readonly Value[], target: Value): Value {
  const array = asArray(target) ?? fail("badsubscript", `Nothing can be deleted from ${described(target)}.`);
  const args = inTwoDimensions(all, false);
  const { rows, columns } = array;
  const left = (arg: Value, length: number, noun: string) => {
    const gone = new Set(within(subscriptOf(arg, length), length, noun).places);
    const whole = subscriptOf(COLON, length);
    return { ...whole, places: whole.places.filter((place) => !gone.has(place)) };
  };
  if (args.length === 0) fail("badsubscript", "The left side has no index between its brackets.");
  if (args.length === 1) {
    const { places } = left(args[0], rows * columns, "element");
    if (args[0] === COLON) return picked(array, [], 0, 0);
    if (places.length === rows * columns) return target;
    return columns === 1 && rows !== 1
      ? picked(array, places, places.length, 1)
      : picked(array, places, 1, places.length);
  }
  if (args.some((arg) => arg !== COLON && subscriptOf(arg, 0).reach === 0)) return target;
  const [down, across] = [left(args[0], rows, "row"), left(args[1], columns, "column")];
  if (args[1] === COLON || (args[0] !== COLON && across.places.length === 0))
    return picked(array, crossed(down, subscriptOf(COLON, columns), rows), down.places.length, columns);
  if (down.places.length === 0)
    return picked(array, crossed(subscriptOf(COLON, rows), across, rows), rows, across.places.length);
  return fail(
    "null_assignment_multiple_indices",
    "Only whole rows or whole columns can be deleted.",
    "Make one index a colon.",
  );
}
