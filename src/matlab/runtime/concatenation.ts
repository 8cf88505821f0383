import {
  asMatrix,
  Cell,
  EMPTY,
  FunctionHandle,
  Matrix,
  MatlabObject,
  matrixOf,
  sizeOf,
  Struct,
  type Value,
} from "../values";
import { type AnyArray, isBlank, lengthened, valuesInOrder } from "./arrays";
import { fitted, joinedClass } from "./elements";
import { checkedCount, described, describedFirst, fail } from "./faults";
import { operated } from "./objects";
import { share } from "./ownership";

type Direction = "horzcat" | "vertcat";

/** From this length, a typed array's own copying is worth its overhead. */
const LONG_RUN = 64;

function copy<Item>(
  source: ArrayLike<Item>,
  from: number,
  target: Record<number, Item>,
  to: number,
  length: number,
): void {
  for (let at = 0; at < length; at++) target[to + at] = source[from + at];
}

interface Layout<Part> {
  rows: number;
  columns: number;
  /** Tells where each run of elements of each part goes. */
  place(put: (part: Part, from: number, to: number, length: number) => void): void;
}

function layOut<Part extends AnyArray>(direction: Direction, all: readonly Part[]): Layout<Part> {
  const isRow = direction === "horzcat";
  const across = (part: Part) => (isRow ? part.rows : part.columns);
  const filled = all.filter((part) => part.rows * part.columns > 0);
  const sized = filled.length > 0 ? filled : all.filter((part) => part.rows + part.columns > 0);
  const misfit = sized.find((part) => across(part) !== across(sized[0]));
  if (misfit && filled.length > 0) {
    fail(
      "catenate:dimensionMismatch",
      `${describedFirst(sized[0])} and ${described(misfit)} cannot be joined ${isRow ? "side by side" : "one above the other"}.`,
      `They need the same number of ${isRow ? "rows" : "columns"}.`,
    );
  }
  const parts = misfit ? [] : sized;
  const length = parts.reduce((sum, part) => sum + (isRow ? part.columns : part.rows), 0);
  const breadth = parts.length > 0 ? across(parts[0]) : 0;
  const [rows, columns] = isRow ? [breadth, length] : [length, breadth];
  checkedCount(rows, columns);
  return {
    rows,
    columns,
    place(put) {
      let start = 0;
      for (const part of parts) {
        if (isRow) put(part, 0, start, part.rows * part.columns);
        else
          for (let column = 0; column < columns; column++)
            put(part, column * part.rows, start + column * rows, part.rows);
        start += isRow ? part.rows * part.columns : part.rows;
      }
    },
  };
}

function joinMatrices(direction: Direction, parts: readonly Matrix[]): Value {
  const typed = parts.filter((part) => !isBlank(part) || part.elementClass !== "double");
  const elementClass = typed.reduce(
    (sum, part) => joinedClass(sum, part.elementClass),
    (typed.at(0) ?? EMPTY).elementClass,
  );
  const layout = layOut(direction, parts);
  const { rows, columns } = layout;
  const imaginary = parts.some((part) => part.imaginary) ? new Float64Array(rows * columns) : undefined;
  // A history kept with x = [x v] goes on in its own storage.
  const [head] = parts;
  const isAppended =
    head.real.length >= LONG_RUN &&
    (direction === "horzcat" || columns === 1) &&
    head.elementClass === "double" &&
    elementClass === "double" &&
    !imaginary;
  const continued = isAppended ? share(lengthened(head, rows, columns)) : undefined;
  const real = continued?.real ?? new Float64Array(rows * columns);
  layout.place((part, from, to, length) => {
    if (continued && to === 0) return;
    if (length >= LONG_RUN) real.set(part.real.subarray(from, from + length), to);
    else copy(part.real, from, real, to, length);
    if (imaginary && part.imaginary) copy(part.imaginary, from, imaginary, to, length);
  });
  return continued ?? matrixOf(rows, columns, fitted(real, elementClass), elementClass, imaginary);
}

function joinCells(direction: Direction, values: readonly Value[]): Cell {
  const parts = values
    .filter((value) => value !== "" && !(value instanceof Matrix && value.real.length === 0))
    .map((value) => (value instanceof Cell ? value : new Cell(1, 1, [value])));
  const layout = layOut(direction, parts);
  const items = new Array<Value>(layout.rows * layout.columns).fill(EMPTY);
  layout.place((part, from, to, length) => copy(part.items, from, items, to, length));
  return new Cell(layout.rows, layout.columns, items);
}

function joinStructs(direction: Direction, structs: readonly Struct[]): Struct {
  const filled = structs.filter((struct) => struct.rows * struct.columns > 0);
  const { fields } = filled.at(0) ?? structs[0];
  const parts = filled.map((part) => new Struct(fields, [...valuesInOrder(part, fields)], part.rows, part.columns));
  const layout = layOut(direction, parts);
  const width = fields.length;
  const values = new Array<Value>(checkedCount(layout.rows * layout.columns, width)).fill(EMPTY);
  layout.place((part, from, to, length) => copy(part.values, from * width, values, to * width, length * width));
  return new Struct(fields, values, layout.rows, layout.columns);
}

export function concatenate(direction: Direction, values: readonly Value[]): Value {
  if (values.length < 2) return values.at(0) ?? EMPTY;
  const isRow = direction === "horzcat";
  if (values.every((value) => typeof value === "number"))
    return new Matrix(isRow ? 1 : values.length, isRow ? values.length : 1, new Float64Array(values));
  if (isRow && values.every((value) => typeof value === "string")) {
    checkedCount(
      1,
      values.reduce((sum, text) => sum + text.length, 0),
    );
    return values.join("");
  }
  if (values.some((value) => value instanceof Cell)) return joinCells(direction, values);
  const matrices = values.map(asMatrix);
  if (matrices.every((matrix) => matrix !== undefined)) return joinMatrices(direction, matrices);
  const parts = values.filter((value, at) => !matrices[at] || !sizeOf(value).includes(0));
  if (parts.length === 1) return parts[0];
  if (parts.every((part) => part instanceof Struct)) return joinStructs(direction, parts);
  const joined = parts.some((part) => part instanceof MatlabObject) ? operated(direction, parts) : undefined;
  if (joined !== undefined) return joined;
  return fail(
    "catenate:unlikeClasses",
    `These cannot be joined in one array: ${[...new Set(parts.map(described))].join(", ")}.`,
    parts.some((part) => part instanceof FunctionHandle)
      ? "Keep handles in a cell, with { }."
      : "Keep them in a cell, with { }.",
  );
}

/** One row of `{ … }`. Unlike `[ … ]`, it nests the cells that it holds. */
export function cellRow(items: Value[]): Cell {
  return new Cell(Math.min(items.length, 1), items.length, items);
}
