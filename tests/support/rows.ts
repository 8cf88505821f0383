import type { Json } from "../../src/model/document";
import { caseAt, runCount } from "../../src/run/sweep/plan";
import type { RunRow } from "../../src/run/sweep/rows";

/** The rows of a sweep that never ran: `result` says what each run gave. */
export function madeUpRows(
  parameters: Record<string, Json[]>,
  seedCount: number,
  result: (values: Json[], seed: number) => Partial<RunRow>,
): RunRow[] {
  const axes = Object.entries(parameters).map(([name, values]) => ({ name, values }));
  const plan = { axes, seeds: Array.from({ length: seedCount }, (_, index) => index + 1) };
  return Array.from({ length: runCount(plan) }, (_, index) => {
    const run = caseAt(plan, index);
    const plain = { metrics: [null], endTime: 1, transitions: 1, wallSeconds: 0, message: "", hasBrokenLimit: false };
    return { ...run, status: "finished", ...plain, ...result(run.values, run.seed) };
  });
}
