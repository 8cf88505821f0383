import type { Session } from "../host";
import { roundAway } from "../runtime/elements";
import { checkedCount } from "../runtime/faults";
import { textOf } from "../runtime/strings";
import { EMPTY, type Matrix, type Value } from "../values";
import { isText, numeric, realMatrix, text, whole, wrong } from "./arguments";
import { built, complexAt, linesOf, ofLines, rowOf, rowsOf } from "./arrays";
import { displayText } from "./display";
import { complexText, exponential, fixed, general, signed, significant } from "./number-text";
import { DUMMY_FILE } from "./skipped";
import { MANY, type Topic } from "./topic";

const ESCAPES: Record<string, string> = { n: "\n", t: "\t", r: "\r", a: "\x07", b: "\b", f: "\f", v: "\v", "\\": "\\" };
const BASE_MARKS: Partial<Record<string, string>> = { x: "0x", o: "0" };
const WIDEST_FIELD = 10_000;

export const unescaped = (format: string): string =>
  format.replace(
    /\\(?:x([\da-fA-F]{1,4})|([0-7]{1,3})|(.))/g,
    (all, hex?: string, octal?: string, letter: string = "") =>
      hex || octal ? String.fromCharCode(hex ? parseInt(hex, 16) : parseInt(octal ?? "", 8)) : (ESCAPES[letter] ?? all),
  );

interface Field {
  flags: string;
  width: string;
  precision?: string;
  kind: string;
}

/** As in MATLAB, a % that starts no field ends the format. */
function parseFormat(format: string): (string | Field)[] {
  const pieces: (string | Field)[] = [];
  for (const [all, flags, width, precision, kind] of format.matchAll(
    /%%|%([-+ 0#]*)(\*|\d*)(?:\.(\*|\d*))?[lh]?([diuoxXfeEgGcs])|[^%]+|%/g,
  )) {
    if (all === "%") break;
    pieces.push(kind ? { flags, width, precision, kind } : all === "%%" ? "%" : unescaped(all));
  }
  return pieces;
}

function digitsOf(number: number, kind: string, precision: number | undefined, flags: string): string {
  const lower = kind.toLowerCase();
  return signed(number, (size) => {
    let written: string;
    if (lower === "f") written = fixed(size, precision ?? 6);
    else if (lower === "g") written = general(size, precision ?? 6, flags.includes("#"));
    // A number that does not suit its field is written as by %e.
    else if ("esc".includes(lower) || !Number.isInteger(size) || size > 2 ** 64)
      written = exponential(size, precision ?? 6);
    else
      written = BigInt(size)
        .toString(lower === "x" ? 16 : kind === "o" ? 8 : 10)
        .padStart(precision ?? 0, "0");
    if (flags.includes("#") && size > 0 && Number.isInteger(size)) written = (BASE_MARKS[lower] ?? "") + written;
    return kind === lower ? written : written.toUpperCase();
  });
}

function fieldText(
  item: number | string,
  { flags, kind }: Field,
  width: number,
  precision: number | undefined,
): string {
  const pad = (body: string) =>
    flags.includes("-") || width < 0 ? body.padEnd(Math.abs(width)) : body.padStart(width);
  if (typeof item === "string") return pad(item.slice(0, precision));
  if ("cs".includes(kind) && Number.isInteger(item) && item >= 0 && item < 0x10000)
    return pad(String.fromCharCode(item));
  const digits = digitsOf(Math.abs(item), kind, precision, flags);
  const isNegative = item < 0 || (Object.is(item, -0) && "feEgG".includes(kind));
  const sign = isNegative ? "-" : flags.includes("+") ? "+" : flags.includes(" ") ? " " : "";
  const hasZeros = flags.includes("0") && !flags.includes("-") && Number.isFinite(item);
  return pad(sign + (hasZeros ? digits.padStart(width - sign.length, "0") : digits));
}

/** What `sprintf` gives. The format is used again until the values run out. */
export function formatted(format: string, args: readonly Value[]): string {
  const pieces = parseFormat(format);
  // The next item is last. An empty argument fills one field with nothing.
  const items = args
    .flatMap((arg): (number | string)[] => {
      const { real, elementClass } = isText(arg) ? EMPTY : numeric(arg);
      if (real.length === 0) return [textOf(arg) ?? ""];
      return elementClass === "char" ? [Array.from(real, (code) => String.fromCharCode(code)).join("")] : [...real];
    })
    .reverse();
  const take = (kind: string) => {
    const item = items.pop() ?? "";
    if (typeof item === "number" || item === "" || kind === "s") return item;
    if (item.length > 1) items.push(item.slice(1));
    return item.charCodeAt(0);
  };
  const amount = (given: string) => whole(given === "*" ? take("d") : Number(given), -WIDEST_FIELD, WIDEST_FIELD);
  let result = "";
  do {
    for (const piece of pieces) {
      if (typeof piece === "string") result += piece;
      else if (items.length === 0 && args.length > 0) return result;
      else {
        const width = amount(piece.width);
        const precision = piece.precision === undefined ? undefined : Math.max(amount(piece.precision), 0);
        result += fieldText(take(piece.kind), piece, width, precision);
      }
    }
    checkedCount(1, result.length);
  } while (items.length > 0 && pieces.some((piece) => typeof piece !== "string"));
  return result;
}

function fprintf(args: readonly Value[], wanted: number, session: Session): Value | undefined {
  const [file, format = "", ...values] = isText(args[0]) ? [1, ...args] : args;
  const written = formatted(text(format), values);
  // What is written to a file is skipped, like the fopen that warned of it.
  if (whole(file, 1, DUMMY_FILE) !== DUMMY_FILE) session.host.print(written);
  return wanted > 0 ? written.length : undefined;
}

/** Rows of one width, without the spaces that all of them start or end with. */
function trimmedBlock(lines: string[]): Value {
  const margin = lines.reduce((least, line) => Math.min(least, line.length - line.trimStart().length), Infinity);
  return ofLines(lines.map((line) => line.slice(margin).trimEnd()));
}

const entryText = (matrix: Matrix, at: number, write: (part: number) => string): string =>
  matrix.imaginary ? complexText(complexAt(matrix, at), write) : write(matrix.real[at]);

function num2str([value, format]: readonly Value[]): Value {
  if (isText(value)) return text(value);
  const matrix = numeric(value);
  if (matrix.real.length === 0 || matrix.elementClass === "char") return matrix.real.length === 0 ? "" : value;
  if (isText(format))
    return trimmedBlock(rowsOf(realMatrix(value)).map((row) => formatted(text(format), [rowOf(row)])));
  const parts = [...matrix.real, ...(matrix.imaginary ?? [])].filter(Number.isFinite);
  const largest = parts.reduce((most, part) => Math.max(most, Math.abs(part)), 1);
  const isWhole = format === undefined && parts.every(Number.isInteger) && largest < 1e16;
  const digits =
    format !== undefined ? whole(format, 1, 99) : isWhole ? 16 : Math.min(Math.floor(Math.log10(largest)) + 5, 16);
  const entries = Array.from(matrix.real, (_, at) => entryText(matrix, at, (part) => significant(part, digits)));
  const longest = entries.reduce((most, entry) => Math.max(most, entry.length), 0);
  // A minus sign takes one of the two spaces between whole numbers.
  const unsigned = entries.reduce((most, entry) => Math.max(most, entry.replace(/^-/, "").length), 0);
  const width = matrix.imaginary ? longest + 2 : isWhole ? unsigned + 2 : digits + 7;
  const { rows } = matrix;
  return trimmedBlock(
    rowsOf(matrix).map((row, i) =>
      row.map((_, j) => entries[i + j * rows].padStart(Math.max(width, longest + 1))).join(""),
    ),
  );
}

function int2str([value]: readonly Value[]): Value {
  const { rows, columns, real } = realMatrix(value);
  return num2str([built(rows, columns, (at) => roundAway(real[at]))]);
}

function mat2str([value, precision = 15]: readonly Value[]): string {
  const matrix = numeric(textOf(value) ?? value);
  const { rows, columns, real, elementClass } = matrix;
  if (real.length === 0) return elementClass === "char" ? "''" : `zeros(${rows},${columns})`;
  const digits = whole(precision, 1, 99);
  const write = (part: number) => (elementClass === "logical" ? String(part !== 0) : significant(part, digits));
  const lines =
    elementClass === "char"
      ? linesOf(matrix).map((line) => `'${line.replaceAll("'", "''")}'`)
      : rowsOf(matrix).map((row, i) => row.map((_, j) => entryText(matrix, i + j * rows, write)).join(" "));
  return real.length === 1 || (elementClass === "char" && rows === 1) ? lines[0] : `[${lines.join(";")}]`;
}

function toBase(value: Value, base: number, least: Value = 1): Value {
  const digits = Array.from(realMatrix(value).real, (x) =>
    whole(x, 0, 2 ** 64)
      .toString(base)
      .toUpperCase(),
  );
  const width = digits.reduce((most, line) => Math.max(most, line.length), whole(least, 0, WIDEST_FIELD));
  return ofLines(digits.map((line) => line.padStart(width, "0")));
}

function fromBase(value: Value, base: number): Value {
  const matrix = numeric(textOf(value) ?? value);
  const lines = linesOf(matrix).map((line) => line.replaceAll(" ", ""));
  if (matrix.elementClass !== "char" || lines.some((line) => [...line].some((digit) => !(parseInt(digit, 36) < base))))
    throw wrong(value, `text with digits of base ${base}`);
  return lines.length === 0 ? EMPTY : built(lines.length, 1, (at) => parseInt(lines[at] || "0", base));
}

export const FORMATTING: Topic = {
  title: "Printing, and numbers as text",
  note: "`fprintf` prints to file 1 or 2. What it writes to a file from `fopen` is skipped.",
  functions: {
    sprintf: [1, MANY, ([format, ...values]) => formatted(text(format), values)],
    fprintf: [1, MANY, fprintf],
    disp: [1, 1, ([value], _, session) => void session.host.print(displayText(value)), 0],
    display: [1, 1, ([value], _, session) => void session.host.print(displayText(value)), 0],
    num2str: [1, 2, num2str],
    int2str: [1, 1, int2str],
    mat2str: [1, 2, mat2str],
    dec2bin: [1, 2, ([value, least]) => toBase(value, 2, least)],
    dec2hex: [1, 2, ([value, least]) => toBase(value, 16, least)],
    dec2base: [2, 3, ([value, base, least]) => toBase(value, whole(base, 2, 36), least)],
    bin2dec: [1, 1, ([value]) => fromBase(value, 2)],
    hex2dec: [1, 1, ([value]) => fromBase(value, 16)],
    base2dec: [2, 2, ([value, base]) => fromBase(value, whole(base, 2, 36))],
  },
};
