import Papa from "papaparse";
import { ModelError } from "../model/problem";
import { counted, describeValue } from "../text/wording";
import { isNumber, isValue } from "./table-numbers";

export interface Row {
  line: number;
  /** Trimmed, and without the empty ones at the end. */
  cells: string[];
  /** With those. */
  length: number;
  isBroken: boolean;
}

export interface Table {
  /** A space stands for any run of spaces and tabs. */
  separator: string;
  width: number;
  /** The rows above the data that span it: the likeliest to hold the names first, then such as the units. */
  headers: Row[];
  rows: Row[];
}

/** On a tie the first wins: `0,5;1,5` has two numbers, and not three cells. */
const SEPARATORS = ["\t", ";", "|", " ", ","];
const SAMPLE_LENGTH = 100_000;
/** What a spreadsheet shows for a failed or a narrow cell, such as #N/A or ####, starts no comment. */
const COMMENT = /^(?!#N\/A|#[A-Z/0]+[!?]|#{3,}[,;\t])\s*(?:#|%|\/\/)+/;

function requireText(text: string, file: string): void {
  // An .xlsx or .ods is a zip archive. The other signature is that of an .xls, read as Windows-1252.
  const isWorkbook = text.startsWith("PK\x03\x04") || text.startsWith("ÐÏ\x11à");
  if (!isWorkbook && !text.includes("\0")) return;
  throw new ModelError({
    file,
    cause: isWorkbook
      ? "The file is a workbook, such as an .xlsx, or a zip archive, not CSV."
      : "The file is not text.",
    cure: "Open it in the program that made it, and save it as CSV.",
  });
}

function rowsOf(text: string, separator: string, firstLine = 1): Row[] {
  const source = separator === " " ? text.replace(/[ \t]+/g, " ").replace(/^ | $/gm, "") : text;
  const { data, errors } = Papa.parse<string[]>(source, { delimiter: separator, newline: "\n" });
  const broken = new Set(errors.map(({ row }) => row));
  let next = firstLine;
  return data
    .map((raw, index) => {
      const line = next;
      for (const cell of raw) if (cell.includes("\n")) next += cell.split("\n").length - 1;
      next++;
      // A quote after a space is not one to the parser.
      const cells = raw.map((cell) => cell.trim().replace(/^"(.*)"$/, "$1"));
      while (cells.at(-1) === "") cells.pop();
      return { line, cells, length: raw.length, isBroken: broken.has(index) };
    })
    .filter(({ cells, isBroken }) => cells.length > 0 || isBroken);
}

/** The most common number of cells. An empty one counts if some row has a value there or further on. */
function usualWidth(rows: Row[]): number {
  const widest = rows.reduce((most, { cells }) => Math.max(most, cells.length), 0);
  const counts = new Map<number, number>();
  for (const { length } of rows) {
    const width = Math.min(length, widest);
    counts.set(width, (counts.get(width) ?? 0) + 1);
  }
  return [...counts].reduce((a, b) => (b[1] > a[1] ? b : a), [0, 0])[0];
}

/** A row counts for a separator if that leaves it a value, again for a second one, and again for the usual width. */
function scoreOf(sample: string, separator: string): number {
  // "0, 1" is not the numbers "0," and "1".
  const isWhole = (cell: string) => isValue(cell) && !/^,|,$|[;|\t]/.test(cell);
  const rows = rowsOf(sample, separator).filter(({ cells }) => cells.length > 1 && !cells.includes(","));
  const values = rows.reduce((sum, { cells }) => sum + Math.min(cells.filter(isWhole).length, 2), 0);
  const width = usualWidth(rows);
  return values && values + rows.filter(({ length, cells }) => cells.length <= width && length >= width).length;
}

function guessSeparator(text: string): string {
  const scores = SEPARATORS.map((separator) => scoreOf(text.slice(0, SAMPLE_LENGTH), separator));
  // Decimal commas make the comma look good in any file, so a rarer sign that does about as well wins.
  const best = Math.max(...scores);
  return SEPARATORS.find((separator, i) => scores[i] > 0 && scores[i] >= best * (separator === " " ? 1 : 0.75)) ?? ",";
}

const hasValue = (row: Row | undefined): boolean => row?.cells.some(isValue) ?? false;

/** The index of the first row of data. Whatever follows it is data too, so that no row is dropped for a slip in it. */
function dataStart(rows: Row[]): number {
  const numeric = rows.filter(hasValue);
  if (numeric.length === 0) return -1;
  const typical = numeric[Math.floor(numeric.length / 2)].cells;
  const column = typical.findIndex(isValue);
  return rows.findIndex((row, index) => {
    const next = rows.at(index + 1);
    const cell = row.cells[column] ?? "";
    // A date or a count alone on a line above the header is a title.
    if (isValue(cell)) return !(row.cells.length === 1 && next && next.cells.length > 1 && !hasValue(next));
    if (!isValue(next?.cells[column] ?? "")) return false;
    // "time, 1, 2" is a header, but below another header it is a faulty row. So is "0 s, 5 V" anywhere.
    const isBelowHeader = index > 0 && rows[index - 1].cells.length >= typical.length;
    if (hasValue(row)) return isBelowHeader || !/^\p{L}\D*$/u.test(row.cells[0]);
    return row.cells.length === typical.length && /^[-+−]?\.?\d/.test(cell);
  });
}

/** The last row above the data, which may hold units, and the full rows of text right above it. */
function headersOf(above: Row[], width: number, separator: string): Row[] {
  const rows = above.map((row) => {
    if (separator !== " " || row.cells.length === width) return row;
    // Between spaces, "time (s)" is one name.
    return {
      ...row,
      cells: row.cells
        .join("\n")
        .replace(/\n(?=[([])/g, " ")
        .split("\n"),
    };
  });
  const isFull = (row: Row) => row.cells.length === width && !hasValue(row);
  const headers = rows.slice(rows.slice(0, -1).findLastIndex((row) => !isFull(row)) + 1);
  // One cell, or another number of words, is a title.
  const isTitle = ({ cells }: Row) => (separator === " " ? cells.length !== width : cells.length < 2);
  return headers.length === 1 && isTitle(headers[0]) ? [] : headers;
}

function requireWhole(rows: Row[], width: number, file: string): void {
  for (const row of rows) {
    const { line, cells, length, isBroken } = row;
    if (!isBroken && length >= width && cells.length <= width) continue;
    const isShort = length < width;
    const size = `${counted(isShort ? length : cells.length, "cell")}, but the table has ${counted(width, "column")}`;
    const details = isBroken
      ? { cause: "A quote in this row is not closed.", cure: "Close it, or get a whole copy if the file is cut off." }
      : !isShort
        ? {
            cause: `The row has ${size}.`,
            cure: "If its numbers hold commas, save the file with decimal points, or with semicolons between columns.",
          }
        : row === rows.at(-1) && isNumber(cells[0])
          ? { cause: `The last row is cut off: it has ${size}.`, cure: "Remove it, or get a whole copy of the file." }
          : { cause: `The row ${describeValue(cells.join(" "))} has ${size}.`, cure: "Fill it in, or remove it." };
    throw new ModelError({ file, line, ...details });
  }
}

/** Finds the separator, the header and the rows of data in a file's text. */
export function splitTable(source: string, file: string): Table {
  requireText(source, file);
  // Ctrl-Z ends a file from DOS.
  const lines = source
    .replace(/^\uFEFF+/, "")
    .replaceAll("\x1a", "")
    .split(/\r\n|\r|\n/);
  const declared = /^"?sep=(.)"?[,;\t]*$/i.exec(lines[0])?.[1];
  if (declared) lines[0] = "";
  const text = lines.map((line) => (COMMENT.test(line) || line.startsWith("```") ? "" : line)).join("\n");
  const separator = declared ?? guessSeparator(text);
  const all = rowsOf(text, separator);
  const start = dataStart(all);
  if (start < 0) {
    const broken = all.filter(({ isBroken }) => isBroken);
    requireWhole(broken, 0, file);
    throw new ModelError({
      file,
      cause: all.length === 0 ? "The file is empty." : "The file has no row of numbers.",
      cure: "Give each row a time in seconds and a value, such as 0.5,12.",
    });
  }
  const rows = all.slice(start);
  const usual = usualWidth(rows);
  const above = all.slice(0, start);
  // NumPy and gnuplot write the header as a comment.
  const commented = lines
    .slice(0, rows[0].line - 1)
    .flatMap((line, i) => (COMMENT.test(line) ? rowsOf(line.replace(COMMENT, ""), separator, i + 1) : []))
    .findLast(({ cells }) => cells.length === usual);
  const headers = headersOf(above, usual, separator);
  const [names] = headers;
  // The header has the say, since unquoted decimal commas add cells to every row alike.
  const width = names ? Math.max(names.cells.length, Math.min(names.length, usual)) : usual;
  requireWhole(rows, width, file);
  if (width > 1) return { separator, width, headers: headers.length === 0 && commented ? [commented] : headers, rows };
  throw new ModelError({
    file,
    line: rows[0].line,
    cause: "The file has only one column.",
    cure: "Give each row a time in seconds and a value, with a comma, a semicolon or a tab between them.",
  });
}
