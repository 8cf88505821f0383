import type { Complex } from "../../control/eigenvalues";
import { checkedCount } from "../runtime/faults";
import {
  asMatrix,
  Cell,
  type ElementClass,
  FunctionHandle,
  Matrix,
  MatlabObject,
  matrixOf,
  sizeOf,
  Struct,
  type Value,
} from "../values";
import { countOf, describe, fault, wrong } from "./arguments";

// Making values, and taking them apart.

export const plain = ({ rows, columns, real, elementClass, imaginary }: Matrix): Value =>
  matrixOf(rows, columns, real, elementClass, imaginary);

export function built(
  rows: number,
  columns: number,
  entry: (at: number) => number | boolean,
  elementClass: ElementClass = "double",
): Value {
  const real = new Float64Array(checkedCount(rows, columns));
  for (let at = 0; at < real.length; at++) real[at] = Number(entry(at));
  return matrixOf(rows, columns, real, elementClass);
}

export const rowOf = (list: ArrayLike<number>): Value => matrixOf(1, list.length, Float64Array.from(list));
export const columnOf = (list: ArrayLike<number>): Value => matrixOf(list.length, 1, Float64Array.from(list));
export const cellRow = (items: Value[]): Cell => new Cell(1, items.length, items);
export const cellColumn = (items: Value[]): Cell => new Cell(items.length, 1, items);

export const complexAt = ({ real, imaginary }: Matrix, at: number): Complex => [real[at], imaginary?.[at] ?? 0];
export const complexList = (matrix: Matrix): Complex[] => Array.from(matrix.real, (_, at) => complexAt(matrix, at));

export function ofComplex(rows: number, columns: number, list: readonly Complex[]): Value {
  const part = (which: number) => Float64Array.from(list, (entry) => entry[which]);
  return matrixOf(rows, columns, part(0), "double", part(1));
}

export function rowsOf({ rows, columns, real }: Matrix, part = real): number[][] {
  return Array.from({ length: rows }, (_, i) => Array.from({ length: columns }, (_, j) => part[i + j * rows]));
}

export function ofRows(rows: number[][], columns = rows[0]?.length ?? 0): Value {
  return built(rows.length, columns, (at) => rows[at % rows.length][Math.floor(at / rows.length)]);
}

/** An array of the kind of `value`, whose element `at` is the element `source(at)` of that. */
export function picked(value: Value, rows: number, columns: number, source: (at: number) => number): Value {
  const count = checkedCount(rows, columns);
  if (value instanceof FunctionHandle || value instanceof MatlabObject) {
    if (count === 1 && countOf(value) === 1) return value;
    throw wrong(value, "a matrix, a cell array or a struct");
  }
  if (value instanceof Cell)
    return new Cell(
      rows,
      columns,
      Array.from({ length: count }, (_, at) => value.items[source(at)]),
    );
  if (value instanceof Struct) {
    const width = value.fields.length;
    const field = (at: number) => value.values[source(Math.floor(at / width)) * width + (at % width)];
    const values = Array.from({ length: checkedCount(count, width) }, (_, at) => field(at));
    return new Struct(value.fields, values, rows, columns);
  }
  const { real, imaginary, elementClass } = asMatrix(value) as Matrix;
  const pick = (part: Float64Array) => new Float64Array(count).map((_, at) => part[source(at)]);
  return matrixOf(rows, columns, pick(real), elementClass, imaginary && pick(imaginary));
}

/** As `picked`, with the source's row and column for each row and column. */
export function rearranged(
  value: Value,
  rows: number,
  columns: number,
  source: (row: number, column: number) => [row: number, column: number],
): Value {
  const [height] = sizeOf(value);
  return picked(value, rows, columns, (at) => {
    const [row, column] = source(at % rows, Math.floor(at / rows));
    return row + column * height;
  });
}

export const elementOf = (value: Value, at: number): Value => picked(value, 1, 1, () => at);

export function transposeOf(value: Value): Value {
  const [rows, columns] = sizeOf(value);
  return rearranged(value, columns, rows, (row, column) => [column, row]);
}

/** The size that two arrays expand to, and where each has the element for a place in the result. */
export function expansion(a: Matrix, b: Matrix) {
  const length = (first: number, second: number) => {
    if (first === second || first === 1 || second === 1) return first === 1 ? second : first;
    throw fault(`${describe(a)} and ${describe(b)} do not fit.`, "Give arrays of one size, or a scalar.");
  };
  const [rows, columns] = [length(a.rows, b.rows), length(a.columns, b.columns)];
  const placeIn = (matrix: Matrix) => (at: number) =>
    (matrix.rows === 1 ? 0 : at % rows) + (matrix.columns === 1 ? 0 : Math.floor(at / rows) * matrix.rows);
  return { rows, columns, inFirst: placeIn(a), inSecond: placeIn(b) };
}

/** The rows of a matrix of characters. */
export function linesOf(matrix: Matrix): string[] {
  return rowsOf(matrix).map((codes) => codes.map((code) => String.fromCharCode(code)).join(""));
}

/** A matrix of characters, padded with spaces. */
export function ofLines(lines: readonly string[]): Value {
  const width = lines.reduce((most, line) => Math.max(most, line.length), 0);
  if (lines.length === 1) return lines[0];
  const code = (at: number) => (lines[at % lines.length][Math.floor(at / lines.length)] ?? " ").charCodeAt(0);
  return built(lines.length, width, code, "char");
}
