import type { Json } from "../../model/document";
import { type Estimate, estimateOf, type Share, shareOf } from "./estimates";
import type { RunRow } from "./rows";

/** The runs of one combination of values. They differ only in their seeds. */
export interface Group {
  values: Json[];
  rows: RunRow[];
}

export const OUTCOMES = ["unfinished", "failed", "stopped", "brokeLimit"] as const;
/** `failed` includes runs that were invalid or timed out, and `unfinished` is `failed` or `stopped`. */
export type Outcome = (typeof OUTCOMES)[number];

/** Equal for equal values, also if they are lists. */
export const keyOf = (value: Json): string => JSON.stringify(value);

export function hasResult({ status }: RunRow): boolean {
  return status === "finished" || status === "stopped";
}

/** What a run had measured when it failed is no result. */
export function valueOf(row: RunRow, metric: number): number | null {
  const value = row.metrics[metric];
  return hasResult(row) && !Number.isNaN(value) ? value : null;
}

/** Groups and their rows come in the order of the plan, whatever order the runs ended in. */
export function groupsOf(rows: readonly RunRow[]): Group[] {
  const groups = new Map<string, Group>();
  for (const row of rows.toSorted((a, b) => a.index - b.index)) {
    const key = keyOf(row.values);
    const group = groups.get(key);
    if (group) group.rows.push(row);
    else groups.set(key, { values: row.values, rows: [row] });
  }
  return [...groups.values()];
}

export function estimateIn({ rows }: Group, metric: number): Estimate {
  return estimateOf(rows.map((row) => valueOf(row, metric)));
}

const HAS_OUTCOME: Record<Outcome, (row: RunRow) => boolean> = {
  unfinished: ({ status }) => status !== "finished",
  failed: (row) => !hasResult(row),
  stopped: ({ status }) => status === "stopped",
  brokeLimit: ({ hasBrokenLimit }) => hasBrokenLimit,
};

/** A run that failed neither kept its limits nor broke them, so that share is of the other runs. */
export function shareIn({ rows }: Group, outcome: Outcome): Share {
  const judged = outcome === "brokeLimit" ? rows.filter(hasResult) : rows;
  return shareOf(judged.filter(HAS_OUTCOME[outcome]).length, judged.length);
}
