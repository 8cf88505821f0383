// MATLAB's values. Nothing that is handed one may change it: only assignment does, and only to a copy of its own.

export const INTEGER_CLASSES = ["int8", "int16", "int32", "int64", "uint8", "uint16", "uint32", "uint64"] as const;
export type ElementClass = "double" | "single" | "logical" | "char" | (typeof INTEGER_CLASSES)[number];

/**
 * The commonest values are JavaScript's own, and never a `Matrix`: a real double is a number, a logical a boolean, and a
 * row of characters a string, with "" for the text of 0 × 0. `matrixOf` sees to that.
 */
export type Value = number | boolean | string | Matrix | Cell | Struct | FunctionHandle | MatlabObject;

/** Two dimensions, stored by columns. */
export class Matrix {
  /** Whether one variable alone holds it. See runtime/ownership.ts. */
  isOwned = false;
  /** The longer storage that `real` begins, if it has grown. */
  room: { elements: Float64Array; used: number } | undefined = undefined;

  constructor(
    public rows: number,
    public columns: number,
    public real: Float64Array,
    readonly elementClass: ElementClass = "double",
    readonly imaginary?: Float64Array,
  ) {}
}

export class Cell {
  isOwned = false;

  constructor(
    public rows: number,
    public columns: number,
    public items: Value[],
  ) {}
}

/** One struct or an array of them. Field f of element e is `values[e * fields.length + f]`. */
export class Struct {
  isOwned = false;

  constructor(
    public fields: readonly string[],
    public values: Value[],
    public rows = 1,
    public columns = 1,
  ) {}

  static of(entries: readonly (readonly [string, Value])[]): Struct {
    return new Struct(
      entries.map(([field]) => field),
      entries.map(([, value]) => value),
    );
  }

  get(field: string, element = 0): Value | undefined {
    const place = this.fields.indexOf(field);
    return place < 0 ? undefined : this.values[element * this.fields.length + place];
  }
}

/** No result, one, or a list of several. */
export type Returned = Value | readonly Value[] | undefined;

export class FunctionHandle {
  constructor(
    /** The function's name, or the text of an anonymous one. */
    readonly text: string,
    /** `wanted` is `nargout`. */
    readonly call: (args: readonly Value[], wanted: number) => Returned,
  ) {}
}

/** A map, a "string", a linear system, an exception. What a kind leaves out is an error to ask of it. */
export abstract class MatlabObject {
  /** As `class` gives it. */
  abstract readonly className: string;
  /** As `disp` prints it. */
  abstract display(): string;
  size(): [rows: number, columns: number] {
    return [1, 1];
  }

  /** `object.name`, and `object.name(args)` of a method, for which it returns a handle. */
  field?(name: string): Value | undefined;
  /** `object.name = value`. Returns the changed object: a new one, unless its kind is a reference, as a map is. */
  withField?(name: string, value: Value): MatlabObject;
  /** `object(args)`, where a bare colon is ":". */
  index?(args: readonly Value[]): Value;
  withIndexed?(args: readonly Value[], value: Value): MatlabObject;
  /** An operator by its function's name, such as "mtimes" or "horzcat", with this among the operands. */
  operate?(operator: string, operands: readonly Value[]): Value | undefined;
}

export const EMPTY = new Matrix(0, 0, new Float64Array(0));

const CODES_PER_CALL = 8192;

function textOfCodes(codes: Float64Array): string {
  let text = "";
  for (let at = 0; at < codes.length; at += CODES_PER_CALL)
    text += String.fromCharCode(...codes.subarray(at, at + CODES_PER_CALL));
  return text;
}

/** The value that has these elements, in its plainest form. */
export function matrixOf(
  rows: number,
  columns: number,
  real: Float64Array,
  elementClass: ElementClass = "double",
  imaginary?: Float64Array,
): Value {
  if (imaginary?.some((part) => part !== 0)) return new Matrix(rows, columns, real, elementClass, imaginary);
  if (elementClass === "char" && (columns > 0 ? rows === 1 : rows === 0)) return textOfCodes(real);
  if (rows === 1 && columns === 1) {
    if (elementClass === "double") return real[0];
    if (elementClass === "logical") return real[0] !== 0;
  }
  return new Matrix(rows, columns, real, elementClass);
}

/** Numbers, logicals and characters in one form, for code that need not be quick. Undefined for any other value. */
export function asMatrix(value: Value): Matrix | undefined {
  if (typeof value === "number") return new Matrix(1, 1, Float64Array.of(value));
  if (typeof value === "boolean") return new Matrix(1, 1, Float64Array.of(Number(value)), "logical");
  if (typeof value !== "string") return value instanceof Matrix ? value : undefined;
  const codes = new Float64Array(value.length).map((_, at) => value.charCodeAt(at));
  return new Matrix(value === "" ? 0 : 1, value.length, codes, "char");
}

export function sizeOf(value: Value): [rows: number, columns: number] {
  if (typeof value === "string") return [value === "" ? 0 : 1, value.length];
  if (typeof value !== "object" || value instanceof FunctionHandle) return [1, 1];
  return value instanceof MatlabObject ? value.size() : [value.rows, value.columns];
}

export function classOf(value: Value): string {
  if (typeof value === "number") return "double";
  if (typeof value === "boolean") return "logical";
  if (typeof value === "string") return "char";
  if (value instanceof Matrix) return value.elementClass;
  if (value instanceof MatlabObject) return value.className;
  return value instanceof Cell ? "cell" : value instanceof Struct ? "struct" : "function_handle";
}

/**
 * What a skipped drawing function gives. It is a number, as MATLAB's handles once were, so that it fits into arrays and
 * conditions. Its fields and elements are itself, and assigning to a field does nothing.
 */
export const DUMMY_HANDLE = 173.00146484375;
