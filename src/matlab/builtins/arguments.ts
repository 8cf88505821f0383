import { quoteAll } from "../../text/wording";
import { MatlabError } from "../error";
import { checkedCount } from "../runtime/faults";
import { textOf } from "../runtime/strings";
import { asMatrix, Cell, classOf, MatlabObject, Matrix, sizeOf, Struct, type Value } from "../values";

// Reading what a built-in function is given.

/** Its cause continues "In sqrt, ". */
export class Fault extends MatlabError {}

export const fault = (cause: string, cure: string): Fault => new Fault({ cause, cure });

/** MATLAB can do it, but Tickloom cannot. */
export const unsupported = (what: string, cure: string): Fault =>
  new Fault({ cause: `Tickloom does not support ${what}.`, cure, isUnsupported: true });

export function describe(value: Value): string {
  if (typeof value === "string") return `the text '${value.length > 40 ? `${value.slice(0, 40)}…` : value}'`;
  if (typeof value !== "object") return String(value);
  const isComplex = value instanceof Matrix && value.imaginary;
  return `a ${sizeOf(value).join("×")} ${isComplex ? "complex " : ""}${classOf(value)}`;
}

export const wrong = (value: Value, wanted: string): Fault =>
  fault(`${describe(value)} stands where ${wanted} is needed.`, `Give ${wanted}.`);

export function countOf(value: Value): number {
  const [rows, columns] = sizeOf(value);
  return rows * columns;
}

export function numeric(value: Value): Matrix {
  const matrix = asMatrix(value);
  if (!matrix) throw wrong(value, "a number or a matrix");
  return matrix;
}

export function realMatrix(value: Value): Matrix {
  const matrix = numeric(value);
  if (matrix.imaginary) throw wrong(value, "a real number or matrix");
  return matrix;
}

export function vector(value: Value): Matrix {
  const matrix = numeric(value);
  if (matrix.rows > 1 && matrix.columns > 1) throw wrong(value, "a vector");
  return matrix;
}

export const realList = (value: Value): number[] => [...vector(realMatrix(value)).real];

export function scalar(value: Value): number {
  if (typeof value === "number") return value;
  const matrix = asMatrix(value);
  if (matrix?.real.length !== 1 || matrix.imaginary) throw wrong(value, "one real number");
  return matrix.real[0];
}

export function whole(value: Value, least = -Infinity, most = Infinity): number {
  const number = scalar(value);
  if (Number.isInteger(number) && number >= least && number <= most && typeof value !== "string") return number;
  const from = least > -Infinity ? ` from ${least}` : "";
  throw wrong(value, `a whole number${from}${most < Infinity ? ` to ${most}` : ""}`);
}

export const isString = (value: Value | undefined): value is MatlabObject =>
  value instanceof MatlabObject && value.className === "string";

export const isText = (value: Value | undefined): boolean => textOf(value) !== undefined;

export function text(value: Value): string {
  const found = textOf(value);
  if (found === undefined) throw wrong(value, "text");
  return found;
}

/** One text, or a cell of them. */
export const texts = (value: Value): string[] => (value instanceof Cell ? value.items.map(text) : [text(value)]);

export function option<const Choice extends string>(value: Value, choices: readonly Choice[]): Choice {
  const given = textOf(value)?.toLowerCase();
  const choice = choices.find((name) => name.toLowerCase() === given);
  if (choice !== undefined) return choice;
  throw fault(`${describe(value)} is no option that Tickloom knows.`, `Give ${quoteAll(choices, "or")}.`);
}

export function pairs(args: readonly Value[]): [name: Value, value: Value][] {
  if (args.length % 2 === 1) throw fault("a name has no value.", "Give names and values in pairs.");
  return Array.from({ length: args.length / 2 }, (_, at) => [args[2 * at], args[2 * at + 1]]);
}

export function namedOptions<const Name extends string>(
  args: readonly Value[],
  names: readonly Name[],
): Partial<Record<Name, Value>> {
  const options: Partial<Record<Name, Value>> = {};
  for (const [name, value] of pairs(args)) options[option(name, names)] = value;
  return options;
}

export function cell(value: Value): Cell {
  if (value instanceof Cell) return value;
  throw wrong(value, "a cell array");
}

export function struct(value: Value): Struct {
  if (value instanceof Struct) return value;
  throw wrong(value, "a struct");
}

/** `[]` in the place of an argument leaves it out. */
export const isGiven = (value: Value | undefined): value is Value => value !== undefined && countOf(value) > 0;

/** From (), (n), (rows, columns) or ([rows columns]). */
export function sizeFrom(args: readonly Value[]): [rows: number, columns: number] {
  const given = args.length === 1 && !isText(args[0]) && countOf(args[0]) > 1 ? realList(args[0]) : args;
  const [rows = 1, columns = rows, ...more] = given.map((length) => Math.max(0, whole(length)));
  if (more.some((length) => length !== 1)) throw threeDimensions();
  checkedCount(rows, columns);
  return [rows, columns];
}

export const threeDimensions = (): Fault =>
  unsupported("arrays of more than two dimensions", "Use a cell array of matrices.");

/** The dimension that is given, or else the first that is longer than one. */
export const dimensionOf = (value: Value, given?: Value): number =>
  given === undefined ? (sizeOf(value)[0] === 1 ? 2 : 1) : whole(given, 1);
