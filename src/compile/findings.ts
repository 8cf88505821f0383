import type { Complaint } from "../blocks/define";
import { problem, type Problem, type ProblemDetails } from "../model/problem";
import type { Place } from "./netlist";

const MOST_PROBLEMS = 1000;

/** Collects a model's problems. What is wrong in every copy of a subsystem is said once. */
export class Findings {
  readonly problems: Problem[] = [];
  hasErrors = false;
  private readonly seen = new Set<string>();

  complain(place: Place, { fix, ...details }: Complaint): void {
    const { param = "" } = details;
    this.add(
      place,
      fix
        ? { ...details, fix: { label: fix.label, changes: [{ address: place.address, param, value: fix.value }] } }
        : details,
    );
  }

  add({ path, address }: Place, details: ProblemDetails): void {
    const found = problem({ ...details, path, address });
    const key = JSON.stringify([address, found.param, found.file, found.cause]);
    const isFirstError = !this.hasErrors && found.severity === "error";
    this.hasErrors ||= isFirstError;
    if (this.seen.has(key) || (this.problems.length >= MOST_PROBLEMS && !isFirstError)) return;
    this.seen.add(key);
    this.problems.push(found);
  }
}
