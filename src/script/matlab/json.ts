import { Cell, EMPTY, FunctionHandle, Matrix, matrixOf, Struct, type Value } from "../../matlab/values";
import { MatlabError } from "../../matlab/error";
import { share } from "../../matlab/runtime/ownership";
import type { Json } from "../../model/document";
import { LIMITS } from "../../model/limits";
import { Sealed } from "../../text/sealed";

export interface JsonOptions {
  /** A column of several elements becomes a list of one-element rows, not a flat list. */
  keepsColumns?: boolean;
  /** A logical becomes true or false, not 1 or 0. */
  keepsLogicals?: boolean;
}

function laidOut(rows: number, columns: number, at: (index: number) => Json, isFlat: boolean): Json[] {
  if (rows * columns === 0) return [];
  if (isFlat) return Array.from({ length: rows * columns }, (_, index) => at(index));
  return Array.from({ length: rows }, (_, row) =>
    Array.from({ length: columns }, (_, column) => at(column * rows + row)),
  );
}

function matrixToJson({ rows, columns, real, elementClass, imaginary }: Matrix, options: JsonOptions): Json {
  if (elementClass === "char") {
    const lines = laidOut(rows, columns, (index) => String.fromCharCode(real[index]), false) as string[][];
    return lines.length === 0 ? "" : lines.map((line) => line.join(""));
  }
  const at = (index: number): Json => {
    if (imaginary) return { re: real[index], im: imaginary[index] };
    return elementClass === "logical" && options.keepsLogicals ? real[index] !== 0 : real[index];
  };
  if (rows * columns === 1) return at(0);
  return laidOut(rows, columns, at, rows === 1 || (columns === 1 && !options.keepsColumns));
}

/**
 * A scalar is a number, a row or a column a flat list, and a matrix a list of rows. Cells and arrays of structs are laid
 * out likewise. A complex number is `{ re, im }`, and a handle or an object the text that shows it.
 */
export function toJson(value: Value, options: JsonOptions = {}): Json {
  if (typeof value === "boolean") return options.keepsLogicals ? value : Number(value);
  if (typeof value !== "object") return value;
  if (value instanceof Matrix) return matrixToJson(value, options);
  if (value instanceof FunctionHandle) return value.text.startsWith("@") ? value.text : `@${value.text}`;
  if (!(value instanceof Cell || value instanceof Struct)) return value.display().trim();
  const { rows, columns } = value;
  const isFlat = rows === 1 || columns === 1;
  if (value instanceof Cell) return laidOut(rows, columns, (index) => toJson(value.items[index], options), isFlat);
  const { fields, values } = value;
  const element = (index: number): Json =>
    Object.fromEntries(fields.map((field, place) => [field, toJson(values[index * fields.length + place], options)]));
  return rows * columns === 1 ? element(0) : laidOut(rows, columns, element, isFlat);
}

/** A MATLAB value in a message, a mailbox or a task's data. */
export class Parcel extends Sealed {
  /** Whether a segment is under way that may be changing the value in place. */
  isLent = false;

  constructor(public value: Value) {
    super();
  }

  /** The value, for one more holder. */
  shared(): Value {
    if (!this.isLent) return share(this.value);
    throw new MatlabError({
      cause: "A task's data is asked for while its own code runs, through a handle from outside its kernel.",
      cure: "Call ttGetData in the code function itself.",
      isUnsupported: true,
    });
  }

  open(): unknown {
    return toJson(this.value, { keepsLogicals: true });
  }
}

/** A number or a text is the same in both languages, and needs no parcel. */
export function packed(value: Value): unknown {
  return typeof value === "object" ? new Parcel(value) : value;
}

const isElement = (item: unknown) => typeof item === "number" || typeof item === "boolean";

function numbersOf(rows: number, columns: number, elements: readonly unknown[]): Value {
  const isLogical = elements.every((element) => typeof element === "boolean");
  return matrixOf(rows, columns, Float64Array.from(elements, Number), isLogical ? "logical" : "double");
}

function matrixFromRows(rows: readonly unknown[]): Value | undefined {
  const columns = Array.isArray(rows[0]) ? rows[0].length : 0;
  const isRow = (row: unknown): row is unknown[] =>
    Array.isArray(row) && row.length === columns && row.every(isElement);
  if (columns === 0 || !rows.every(isRow)) return undefined;
  const { length } = rows;
  const elements = Array.from({ length: length * columns }, (_, at) => rows[at % length][Math.floor(at / length)]);
  return numbersOf(length, columns, elements);
}

/**
 * The reverse, also of what TypeScript code hands over. A flat list of numbers lies as `vector` says, any other list is
 * a row of cells, and null is []. `known` has the values of parts that were converted before.
 */
export function fromJson(
  json: unknown,
  vector: "row" | "column" = "row",
  known?: ReadonlyMap<unknown, Value>,
  depth = 0,
): Value {
  if (typeof json === "number" || typeof json === "boolean" || typeof json === "string") return json;
  if (typeof json === "bigint") return Number(json);
  if (typeof json !== "object" || json === null) return EMPTY;
  if (json instanceof Parcel) return json.shared();
  const converted = known?.get(json);
  if (converted !== undefined) return converted;
  if (depth > LIMITS.valueDepth) {
    throw new MatlabError({
      cause: "A value for MATLAB code contains itself, or is nested too deeply.",
      cure: "Hand over plain data.",
    });
  }
  const inner = (item: unknown) => fromJson(item, vector, known, depth + 1);
  if (!(Symbol.iterator in json)) return Struct.of(Object.entries(json).map(([field, item]) => [field, inner(item)]));
  const items = Array.from(json as Iterable<unknown>);
  const { length } = items;
  if (length === 0) return EMPTY;
  if (items.every(isElement)) return vector === "row" ? numbersOf(1, length, items) : numbersOf(length, 1, items);
  return matrixFromRows(items) ?? new Cell(1, length, items.map(inner));
}
