import * as z from "zod/mini";
import type { Json } from "../../model/document";
import { ROW_STATUSES, type RunRow } from "../../run/sweep/rows";

/** A row as a folder holds it. It has no index, so it stays good when the plan grows. */
export interface StoredRow extends Omit<RunRow, "index"> {
  modelHash: string;
  version: string;
  /** That it had. */
  timeLimit?: number;
}

// JSON has no numbers that are not finite.
const figure = z.nullable(z.union([z.number(), z.pipe(z.enum(["Infinity", "-Infinity", "NaN"]), z.transform(Number))]));
const spelt = (value: number | null) => (value === null || Number.isFinite(value) ? value : String(value));

const lineSchema = z.object({
  values: z.array(z.custom<Json>()),
  seed: z.number(),
  status: z.enum(ROW_STATUSES),
  metrics: z.array(figure),
  endTime: figure,
  transitions: z.nullable(z.number()),
  wallSeconds: z.number(),
  message: z.string(),
  hasBrokenLimit: z.boolean(),
  modelHash: z.string(),
  version: z.string(),
  timeLimit: z.optional(z.number()),
});

export function lineOf(row: StoredRow): string {
  return `${JSON.stringify({ ...row, metrics: row.metrics.map(spelt), endTime: spelt(row.endTime) })}\n`;
}

/** Undefined for a line that is damaged. Its run is then done again. */
export function parseLine(line: string): StoredRow | undefined {
  try {
    return lineSchema.safeParse(JSON.parse(line)).data;
  } catch {
    return undefined;
  }
}
