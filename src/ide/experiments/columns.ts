import type { Heading, RunRow } from "../../run/sweep/rows";
import { formatDuration, formatNumber } from "../../text/quantities";
import { plainText } from "../inspector/field-text";

type Cell = number | string | null;

export interface Column {
  title: string;
  cell: (row: RunRow) => Cell;
  format?: (value: number) => string;
  isNumber: boolean;
  /** In pixels, at least. */
  width: number;
}

export interface Order {
  column: number;
  isDescending: boolean;
}

const widthFor = (title: string, least = 96) => Math.min(240, Math.max(least, 36 + 7 * title.length));

export function statusText({ status, hasBrokenLimit }: RunRow): string {
  return hasBrokenLimit && status === "finished" ? "limit broken" : status;
}

export function columnsOf({ parameters, metrics }: Heading, units: Map<string, string>, sample?: RunRow): Column[] {
  const ofParameters = parameters.map((title, axis): Column => {
    const cell = ({ values }: RunRow) => (typeof values[axis] === "number" ? values[axis] : plainText(values[axis]));
    return { title, cell, isNumber: typeof sample?.values[axis] === "number", width: widthFor(title) };
  });
  const ofMetrics = metrics.map((name, at): Column => {
    const title = units.has(name) ? `${name} (${units.get(name)})` : name;
    return { title, cell: (row) => row.metrics[at], format: formatNumber, isNumber: true, width: widthFor(title) };
  });
  const inSeconds = (digits: number) => (seconds: number) => formatDuration(seconds, digits);
  return [
    { title: "run", cell: ({ index }) => index + 1, isNumber: true, width: 64 },
    ...ofParameters,
    { title: "seed", cell: ({ seed }) => seed, isNumber: true, width: 64 },
    { title: "status", cell: statusText, isNumber: false, width: 96 },
    ...ofMetrics,
    { title: "ended at", cell: ({ endTime }) => endTime, format: inSeconds(6), isNumber: true, width: 96 },
    { title: "took", cell: ({ wallSeconds }) => wallSeconds, format: inSeconds(2), isNumber: true, width: 72 },
    { title: "message", cell: ({ message }) => message || null, isNumber: false, width: 200 },
  ];
}

export function cellText({ cell, format = String, isNumber }: Column, row: RunRow): string {
  const value = cell(row);
  return typeof value === "number" ? format(value) : (value ?? (isNumber ? "–" : ""));
}

const alphabet = new Intl.Collator("en", { numeric: true });

/** Empty cells come last either way, and equal ones keep the order of the plan. */
export function sortedRows(rows: RunRow[], { cell }: Column, isDescending: boolean): RunRow[] {
  function compare(a: Cell, b: Cell): number {
    if (a === b) return 0;
    if (a === null || b === null) return a === null ? 1 : -1;
    const [isAText, isBText] = [typeof a === "string", typeof b === "string"];
    const order = isAText && isBText ? alphabet.compare(String(a), String(b)) : +isAText - +isBText || +a - +b;
    return isDescending ? -order : order;
  }
  return rows
    .map((row) => ({ row, key: cell(row) }))
    .sort((a, b) => compare(a.key, b.key))
    .map(({ row }) => row);
}
