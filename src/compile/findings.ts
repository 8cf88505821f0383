import type { Complaint } from "../blocks/define";
import { problem, type Problem, type ProblemDetails } from "../model/problem";
import { didYouMean } from "../text/wording";
import type { Place } from "./netlist";

export const MOST_PROBLEMS = 1000;
/** A suggestion compares a name with all others. Without an end to that, a slip in every block would cost their square. */
const MOST_COMPARISONS = 200_000;

/** Collects a model's problems. What is wrong in every copy of a subsystem is said once. */
export class Findings {
  readonly problems: Problem[] = [];
  hasErrors = false;
  private readonly seen = new Set<string>();
  private comparisons = 0;

  /** Whether it takes no more, so that there is no need to work out a cure. */
  get isFull(): boolean {
    return this.hasErrors && this.problems.length >= MOST_PROBLEMS;
  }

  /** As `didYouMean`, among names that may be as many as the blocks. */
  suggest(name: string, known: Iterable<string>): string | undefined {
    if (this.comparisons > MOST_COMPARISONS) return undefined;
    const names = [...known];
    this.comparisons += names.length;
    return didYouMean(name, names);
  }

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
    if (this.isFull) return;
    const found = problem({ ...details, path, address });
    const key = JSON.stringify([address, found.param, found.file, found.cause]);
    const isFirstError = !this.hasErrors && found.severity === "error";
    this.hasErrors ||= isFirstError;
    if (this.seen.has(key) || (this.problems.length >= MOST_PROBLEMS && !isFirstError)) return;
    this.seen.add(key);
    this.problems.push(found);
  }
}
