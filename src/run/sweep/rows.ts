import type { Json, ModelDocument } from "../../model/document";
import type { Seconds } from "../../sim/devs/time";
import type { Case, Plan } from "./plan";

/** `stopped` is a run that the model itself ended before its stop time. It has metrics, as `finished` has. */
export const ROW_STATUSES = ["finished", "stopped", "failed", "invalid", "timeout"] as const;
export type RowStatus = (typeof ROW_STATUSES)[number];

/** All that a sweep keeps of one run. */
export interface RunRow extends Case {
  status: RowStatus;
  /** In the order of the heading. Null where there is no value. */
  metrics: (number | null)[];
  /** Null, like `transitions`, if the run was ended from outside: how far it got then depends on the machine. */
  endTime: Seconds | null;
  transitions: number | null;
  wallSeconds: number;
  /** Why it failed or stopped, and which limits it broke. */
  message: string;
  hasBrokenLimit: boolean;
}

/** The names of a row's `values` and `metrics`. */
export interface Heading {
  parameters: string[];
  metrics: string[];
}

export function headingOf(model: ModelDocument, plan: Plan): Heading {
  return { parameters: plan.axes.map(({ name }) => name), metrics: Object.keys(model.metrics ?? {}) };
}

/** The row of a run that gave no answer. */
export function rowWithoutResult(
  run: Case,
  heading: Heading,
  ending: Pick<RunRow, "status" | "message" | "wallSeconds">,
): RunRow {
  const metrics = heading.metrics.map(() => null);
  return { ...run, metrics, endTime: null, transitions: null, hasBrokenLimit: false, ...ending };
}

/** Finds out, from rows in any order, whether the seeds make a difference. It keeps one text for each combination of values. */
export class SeedWatch {
  private readonly firstResults = new Map<string, string>();
  private verdict: "unknown" | "idle" | "matter" = "unknown";

  add({ values, status, metrics, endTime, transitions }: RunRow): void {
    if (this.verdict === "matter" || (status !== "finished" && status !== "stopped")) return;
    const point = JSON.stringify(values satisfies Json[]);
    const result = JSON.stringify(metrics.length > 0 ? metrics : [endTime, transitions]);
    const first = this.firstResults.get(point);
    if (first === undefined) this.firstResults.set(point, result);
    else this.verdict = first === result ? "idle" : "matter";
  }

  get warning(): string | undefined {
    if (this.verdict !== "idle") return undefined;
    return (
      "The seeds change nothing: each gave the same results, so the intervals say nothing. " +
      'Draw phases or clock drifts for each seed, as in "=uniform(0, h)", or use one seed.'
    );
  }
}
