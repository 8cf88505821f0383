import { formatTime } from "../text/quantities";
import type { Json } from "./document";

/** An edit that cures a problem. Each change is to a block's param, or to the element `at` those indexes in it. */
export interface Fix {
  label: string;
  changes: { address: readonly string[]; param: string; at?: readonly number[]; value: Json }[];
}

/** Something wrong with a model: the place, the cause and the cure. It is plain data, so the IDE can point at it. */
export interface Problem {
  severity: "error" | "warning";
  /** The block, after its subsystems. Empty for the model as a whole. */
  path: readonly string[];
  /** The same by the ids in the document, where `path` has those of numbered copies. */
  address?: readonly string[];
  /** The field at fault: one of the block's params, or of the parameters or settings. */
  param?: string;
  parameter?: string;
  setting?: string;
  experiment?: string;
  /** A metric, by its name. `param` is then its field. */
  metric?: string;
  /** A wire that cannot be joined, and the address of the subsystem that holds it. */
  wire?: { from: string; to: string; within: readonly string[] };
  /** The paths of all the blocks in a loop that is at fault. */
  loop?: readonly (readonly string[])[];
  task?: string;
  file?: string;
  line?: number;
  column?: number;
  /** Simulation time in seconds, for a fault that is found while running. */
  time?: number;
  cause: string;
  cure?: string;
  fix?: Fix;
}

export type ProblemDetails = Omit<Problem, "severity" | "path"> & Partial<Pick<Problem, "severity" | "path">>;

export function problem(details: ProblemDetails): Problem {
  return { severity: "error", path: [], ...details };
}

export function isError({ severity }: Pick<Problem, "severity">): boolean {
  return severity === "error";
}

/** The model, or what was asked of it, is not valid. Whoever catches this may know more of the place. */
export class ModelError extends Error {
  readonly problems: Problem[];

  constructor(details: ProblemDetails | Problem[]) {
    const problems = Array.isArray(details) ? details : [problem(details)];
    super(problems.map(formatProblem).join("\n"));
    this.problems = problems;
  }
}

export function formatPlace({ path, task, file, line, column, time }: Problem): string {
  return [
    path.join("/"),
    task === undefined ? "" : `task "${task}"`,
    [file, line, column].filter((part) => part !== undefined).join(":"),
    time === undefined ? "" : `t = ${formatTime(time)}`,
  ]
    .filter((part) => part !== "")
    .join(", ");
}

export function formatProblem(found: Problem): string {
  const place = formatPlace(found);
  return `${place && `${place}: `}${found.cause}${found.cure === undefined ? "" : ` ${found.cure}`}`;
}
