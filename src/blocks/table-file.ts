import { ModelError } from "../model/problem";
import { counted, describeValue, didYouMean, quoteAll } from "../text/wording";
import { numberReader } from "./table-numbers";
import { type Row, splitTable, type Table } from "./table-rows";

type Column = string | number;

const UNIT_IN_NAME = /[([]\s*([^()[\]]*?)\s*[)\]]$|[_/ ]\s*([^_/ ]+)$/;
const OTHER_TIME_UNIT = /^[([]?([mµμun]s(ec)?|(milli|micro|nano)(s|seconds?)|min(ute)?s?|h|hrs?|hours?|days?)[)\]]?$/i;

/** A name as people would compare it. */
const plain = (name: string): string => name.normalize("NFKC").replace(/\s+/g, " ").trim();

function indexOf(column: Column, { headers, width }: Table, file: string): number {
  if (typeof column === "number") {
    if (Number.isInteger(column) && column >= 1 && column <= width) return column - 1;
    throw new ModelError({
      file,
      cause: `There is no column ${column}: the file has ${counted(width, "column")}.`,
      cure: "Columns count from 1.",
    });
  }
  const spellings = [plain, (name: string) => plain(name).toLowerCase()];
  for (const spelling of spellings) {
    for (const { cells, line } of headers) {
      const matches = [...cells.keys()].filter((index) => cells[index] && spelling(cells[index]) === spelling(column));
      if (matches.length === 1) return matches[0];
      if (matches.length === 0) continue;
      throw new ModelError({
        file,
        line,
        cause: `Columns ${matches[0] + 1} and ${matches[1] + 1} are both named "${column}".`,
        cure: "Rename one, or give the column's number.",
      });
    }
  }
  const names = headers[0]?.cells.filter((name) => name !== "") ?? [];
  const withUnit = names.find((name) => name.replace(UNIT_IN_NAME, "").trim() === column);
  throw new ModelError({
    file,
    line: headers[0]?.line,
    cause: `There is no column "${column}"${names.length > 0 ? "" : ": the file has no header with a name for each column"}.`,
    cure:
      didYouMean(withUnit ?? column, names) ??
      (names.length > 0 ? `The columns are ${quoteAll(names)}.` : "Give the column's number, from 1."),
  });
}

/** Milliseconds that are played as seconds would be wrong without a sign of it. */
function requireSeconds({ headers }: Table, index: number, file: string): void {
  for (const { cells, line } of headers) {
    const name = cells[index] ?? "";
    const [, bracketed, suffix] = UNIT_IN_NAME.exec(name) ?? [];
    if (!OTHER_TIME_UNIT.test(bracketed ?? suffix ?? name)) continue;
    throw new ModelError({
      file,
      line,
      cause: `The times are headed "${name}", but they must be in seconds.`,
      cure: "Convert them to seconds, and change the heading.",
    });
  }
}

function requireRising(times: number[], rows: Row[], file: string): void {
  const index = times.findIndex((time, row) => time < times[row - 1]);
  if (index < 0) return;
  throw new ModelError({
    file,
    line: rows[index].line,
    cause: `The time goes back, from ${times[index - 1]} to ${times[index]}.`,
    cure: "Sort the rows by time, or choose the column that holds the times.",
  });
}

/**
 * The times and some columns of a CSV file. A column is a name in the header, or a number from 1. Without `time` the
 * times are in the first column, and without `columns` the first of the others is read.
 */
export function readTable(
  text: string,
  file: string,
  wanted: { time: string | number | undefined; columns: readonly (string | number)[] },
): { times: number[]; columns: number[][] } {
  const table = splitTable(text, file);
  const time = indexOf(wanted.time ?? 1, table, file);
  const chosen = wanted.columns.map((column) => indexOf(column, table, file));
  if (chosen.length === 0) chosen.push(time === 0 ? 1 : 0);
  requireSeconds(table, time, file);
  const labelOf = (index: number) => `column ${describeValue(table.headers[0]?.cells[index] || index + 1)}`;
  const read = numberReader(table, file);
  const [times, ...columns] = [time, ...chosen].map((index) => read(index, labelOf(index)));
  requireRising(times, table.rows, file);
  return { times, columns };
}
