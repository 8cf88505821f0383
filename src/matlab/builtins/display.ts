import { isInteger } from "../runtime/elements";
import { asMatrix, Cell, classOf, FunctionHandle, MatlabObject, Matrix, sizeOf, Struct, type Value } from "../values";
import { countOf, isString } from "./arguments";
import { complexAt, linesOf } from "./arrays";
import { complexText, exponential, fixed, signed } from "./number-text";

// Values in MATLAB's short format, without its blank lines and common factors.

const MOST_SHOWN = 2000;
const INDENT = "    ";

function entriesOf(matrix: Matrix): string[] {
  const isWhole = (part: number) => !Number.isFinite(part) || (Number.isInteger(part) && Math.abs(part) < 1e9);
  const areWhole = isInteger(matrix.elementClass) || (!matrix.imaginary && matrix.real.every(isWhole));
  const write = (size: number) => {
    if (areWhole || (size === 0 && !matrix.imaginary)) return fixed(size, 0);
    return size >= 1000 || (size < 0.001 && size > 0) ? exponential(size, 4) : fixed(size, 4);
  };
  const part = (number: number) => signed(number, write);
  return Array.from(matrix.real, (re, at) =>
    matrix.imaginary ? complexText(complexAt(matrix, at), part, " ") : part(re),
  );
}

function table(entries: string[], rows: number, columns: number): string[] {
  const width = entries.reduce((most, entry) => Math.max(most, entry.length + 3), 6);
  return Array.from({ length: rows }, (_, i) =>
    Array.from({ length: columns }, (_, j) => entries[i + j * rows].padStart(width)).join(""),
  );
}

const outline = (value: Value): string => `${sizeOf(value).join("×")} ${classOf(value)}`;

/** On one line. */
function summary(value: Value): string {
  if (typeof value === "string") return `'${value}'`;
  if (isString(value)) return `"${value.display()}"`;
  if (value instanceof FunctionHandle) return value.text.startsWith("@") ? value.text : `@${value.text}`;
  const matrix = asMatrix(value);
  if (matrix?.rows === 0 && matrix.columns === 0) return "[]";
  if (matrix?.rows !== 1 || matrix.columns > 10)
    return value instanceof Cell ? `{${outline(value)}}` : `[${outline(value)}]`;
  return matrix.columns === 1 ? entriesOf(matrix)[0] : `[${entriesOf(matrix).join(" ")}]`;
}

function linesFor(value: Value): string[] {
  if (typeof value === "string") return value === "" ? [] : [value];
  if (value instanceof MatlabObject) return [value.display().replace(/\n$/, "")];
  if (value instanceof FunctionHandle) return [INDENT + summary(value)];
  if (countOf(value) > MOST_SHOWN) return [`${INDENT}[${outline(value)}]`];
  if (value instanceof Struct) {
    if (countOf(value) !== 1)
      return [`  ${outline(value)} array with fields:`, ...value.fields.map((field) => INDENT + field)];
    const width = value.fields.reduce((most, field) => Math.max(most, field.length), 0);
    return value.fields.map((field, at) => `${INDENT}${field.padStart(width)}: ${summary(value.values[at])}`);
  }
  if (countOf(value) === 0) return [];
  if (value instanceof Cell) {
    const entries = value.items.map((item) => (item instanceof Cell ? summary(item) : `{${summary(item)}}`));
    return table(entries, value.rows, value.columns);
  }
  const matrix = asMatrix(value) as Matrix;
  return matrix.elementClass === "char" ? linesOf(matrix) : table(entriesOf(matrix), matrix.rows, matrix.columns);
}

/** What `disp` prints, or with a name, what a statement without a semicolon does. Every line ends with "\n". */
export function displayText(value: Value, name?: string): string {
  const isShort =
    typeof value !== "object" ||
    value instanceof FunctionHandle ||
    isString(value) ||
    (value instanceof Matrix && countOf(value) === 1) ||
    (countOf(value) === 0 && !(value instanceof Struct || value instanceof MatlabObject));
  if (name !== undefined && isShort) return `${name} = ${summary(value)}\n`;
  return [...(name === undefined ? [] : [`${name} =`]), ...linesFor(value)].map((line) => `${line}\n`).join("");
}
