// What matrices, cells and struct arrays have in common: elements in places, counted from 0 by columns.

import { Cell, EMPTY, Matrix, matrixOf, Struct, type Value } from "../values";
import { checkedCount, fail } from "./faults";
import { share } from "./ownership";

export type AnyArray = Matrix | Cell | Struct;

/** A new array of the elements in these places. The place -1 is padding. */
export function gathered(array: AnyArray, places: readonly number[], rows: number, columns: number): AnyArray {
  if (array instanceof Matrix) {
    const gather = (parts: Float64Array) => {
      const result = new Float64Array(places.length);
      for (let at = 0; at < places.length; at++) if (places[at] >= 0) result[at] = parts[places[at]];
      return result;
    };
    return new Matrix(
      rows,
      columns,
      gather(array.real),
      array.elementClass,
      array.imaginary && gather(array.imaginary),
    );
  }
  if (array instanceof Cell) {
    const items = places.map((place) => (place < 0 ? EMPTY : share(array.items[place])));
    return new Cell(rows, columns, items);
  }
  const width = array.fields.length;
  checkedCount(places.length, width);
  const values: Value[] = [];
  for (const place of places)
    for (let field = 0; field < width; field++)
      values.push(place < 0 ? EMPTY : share(array.values[place * width + field]));
  return new Struct(array.fields, values, rows, columns);
}

export function plainest(array: AnyArray): Value {
  if (!(array instanceof Matrix)) return array;
  const value = matrixOf(array.rows, array.columns, array.real, array.elementClass, array.imaginary);
  return value instanceof Matrix && value.imaginary === array.imaginary ? array : value;
}

export function picked(array: AnyArray, places: readonly number[], rows: number, columns: number): Value {
  return plainest(gathered(array, places, rows, columns));
}

/** A struct's values as they would be with its fields in this order. */
export function valuesInOrder(struct: Struct, fields: readonly string[]): readonly Value[] {
  if (struct.fields === fields) return struct.values;
  const order = fields.map((field) => struct.fields.indexOf(field));
  if (order.includes(-1) || fields.length !== struct.fields.length) {
    fail(
      "heterogeneousStrucAssignment",
      `The structs of an array must have the same fields, but one has (${fields.join(", ")}) and another (${struct.fields.join(", ")}).`,
    );
  }
  return struct.values.map((_, at) => struct.values[at - (at % order.length) + order[at % order.length]]);
}

/** `[]`, which can become an array of any kind. */
export function isBlank(value: Value): boolean {
  return value instanceof Matrix ? value.rows === 0 && value.columns === 0 : value === "";
}

/** What an assignment finds where there is nothing yet. Unlike [], it takes the class of what is stored in it. */
export const UNSET = new Matrix(0, 0, new Float64Array(0));

/**
 * A matrix with zeros after its elements, in storage that has room for more. Even a matrix that is shared can be
 * continued in its room, once, since its other holders see only their own part. The result is then not owned.
 */
export function lengthened(matrix: Matrix, rows: number, columns: number): Matrix {
  const count = checkedCount(rows, columns);
  let { room, isOwned } = matrix;
  if (room?.used !== matrix.real.length || count > room.elements.length) {
    room = { elements: new Float64Array(2 * count), used: 0 };
    room.elements.set(matrix.real);
    isOwned = true;
  }
  room.used = count;
  const result = new Matrix(rows, columns, room.elements.subarray(0, count), matrix.elementClass);
  result.room = room;
  result.isOwned = isOwned;
  return result;
}
