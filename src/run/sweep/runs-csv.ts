import Papa from "papaparse";
import type { Json } from "../../model/document";
import { parseTypedValue } from "../../model/overrides";
import { ModelError } from "../../model/problem";
import { quoteAll } from "../../text/wording";
import { csvText } from "../csv";
import { type Heading, ROW_STATUSES, type RunRow } from "./rows";

// The parameters come before these two, and the metrics after, so a reader can tell them apart.
const MIDDLE = ["seed", "status"];
const LAST = ["endTime", "transitions", "limitBroken", "message", "wallSeconds"];
const PARAMETER_PREFIX = "parameter:";
const METRIC_PREFIX = "metric:";

/** A text stands as it is, unless it would be read back as something else. */
function cellOf(value: Json): string | number {
  if (typeof value === "number") return value;
  return typeof value === "string" && parseTypedValue(value) === value && !value.startsWith("'")
    ? value
    : JSON.stringify(value);
}

function headerOf({ parameters, metrics }: Heading): string[] {
  const apart = (prefix: string, taken: string[]) => (name: string) =>
    taken.includes(name) || name.startsWith(prefix) ? prefix + name : name;
  return [
    ...parameters.map(apart(PARAMETER_PREFIX, [...MIDDLE, ...LAST])),
    ...MIDDLE,
    ...metrics.map(apart(METRIC_PREFIX, [...MIDDLE, ...LAST, ...parameters])),
    ...LAST,
  ];
}

function* cellsOf(rows: Iterable<RunRow>): Generator<(string | number)[]> {
  for (const row of rows) {
    const figures = [...row.metrics, row.endTime, row.transitions].map((value) => value ?? "");
    const wallSeconds = Number(row.wallSeconds.toFixed(6));
    yield [...row.values.map(cellOf), row.seed, row.status, ...figures, +row.hasBrokenLimit, row.message, wallSeconds];
  }
}

/** The text of `runs.csv`, in pieces. Only its last column depends on the machine. */
export function runsCsv(heading: Heading, rows: Iterable<RunRow>): Generator<string> {
  return csvText(headerOf(heading), cellsOf(rows));
}

const unescaped = (cell: string) => cell.replace(/^'(?=[=+\-@\t\r])/, "");
const without = (prefix: string) => (name: string) => (name.startsWith(prefix) ? name.slice(prefix.length) : name);

/** The cells, also as a spreadsheet saves them again: with tabs, or with semicolons and decimal commas. */
function readCells(text: string): { table: string[][]; brokenRow?: number } {
  const delimiter = /seed"?([,;\t])"?status/.exec(text)?.[1] ?? ",";
  const newline = text.includes("\n") ? "\n" : "\r";
  const { data, errors } = Papa.parse<string[]>(text, { delimiter, newline, skipEmptyLines: "greedy" });
  const withPoint = (cell: string) => cell.replace(/^(-?\d+),(\d+(?:e[-+]?\d+)?)$/i, "$1.$2");
  const table = data.map((cells) => {
    cells[cells.length - 1] = cells[cells.length - 1].trim();
    return cells.map((cell) => unescaped(delimiter === "," ? cell : withPoint(cell)));
  });
  while (table.length > 0 && table.every((cells) => cells.at(-1) === "")) for (const cells of table) cells.pop();
  return { table, brokenRow: errors.at(0)?.row };
}

export function parseRunsCsv(text: string, file: string): { heading: Heading; rows: RunRow[] } {
  function refuse(row: number, cause: string): never {
    const cure = 'Use the runs.csv that "tickloom sweep" or the Experiments view wrote, unchanged.';
    throw new ModelError({ file, cause: row === 0 ? cause : `Row ${row + 1} ${cause}`, cure });
  }
  const { table, brokenRow } = readCells(text);
  const [header = [], ...lines] = table;
  const [seedAt, endAt] = [header.indexOf(MIDDLE[0]), header.length - LAST.length];
  const missing = [...MIDDLE, ...LAST].filter((name) => !header.includes(name));
  if (missing.length > 0) refuse(0, `It is no table of runs: it has no column ${quoteAll(missing, "or")}.`);
  if (header[seedAt + 1] !== MIDDLE[1] || LAST.some((name, at) => header[endAt + at] !== name))
    refuse(0, "Its columns have been moved, or one has been added.");
  if (brokenRow !== undefined) refuse(brokenRow, "has a quotation mark that is not closed.");

  const rows = lines.map((cells, index): RunRow => {
    if (cells.length !== header.length) refuse(index + 1, `has ${cells.length} cells, not ${header.length}.`);
    function figure(column: number): number | null {
      if (cells[column].trim() === "") return null;
      const value = Number(cells[column]);
      return Number.isNaN(value) ? refuse(index + 1, `has no number under "${header[column]}".`) : value;
    }
    const status = ROW_STATUSES.find((known) => known === cells[seedAt + 1].trim());
    return {
      index,
      values: cells.slice(0, seedAt).map(parseTypedValue),
      seed: figure(seedAt) ?? refuse(index + 1, "has no seed."),
      status: status ?? refuse(index + 1, `has a status that is none of ${quoteAll(ROW_STATUSES)}.`),
      metrics: header.slice(seedAt + 2, endAt).map((_, metric) => figure(seedAt + 2 + metric)),
      endTime: figure(endAt),
      transitions: figure(endAt + 1),
      hasBrokenLimit: figure(endAt + 2) === 1,
      message: cells[endAt + 3],
      wallSeconds: figure(endAt + 4) ?? 0,
    };
  });
  const parameters = header.slice(0, seedAt).map(without(PARAMETER_PREFIX));
  return { heading: { parameters, metrics: header.slice(seedAt + 2, endAt).map(without(METRIC_PREFIX)) }, rows };
}
