import { formatProblem, problem, type Problem } from "../model/problem";
import type { ImportEntry, Imported } from "./report";

type Outcome = ImportEntry["outcome"];

/** The gravest first. */
const TITLES: Record<Outcome, string> = {
  refused: "Refused",
  notice: "Notices",
  skipped: "Skipped",
  converted: "Converted",
};

export function problemOf({ outcome, ...details }: ImportEntry): Problem {
  return problem({ ...details, severity: outcome === "refused" ? "error" : "warning" });
}

/** The warnings, and last, where they stay in sight, the errors. */
export function problemsOf(entries: readonly ImportEntry[]): Problem[] {
  return groupsOf(entries)
    .reverse()
    .flatMap((group) => (group.outcome === "converted" ? [] : group.entries.map(problemOf)));
}

/** Those that are not empty. */
export function groupsOf(entries: readonly ImportEntry[]) {
  return (Object.keys(TITLES) as Outcome[])
    .map((outcome) => ({
      outcome,
      title: TITLES[outcome],
      entries: entries.filter((each) => each.outcome === outcome),
    }))
    .filter((group) => group.entries.length > 0);
}

export function tally(entries: readonly ImportEntry[]): string {
  return ["converted", "skipped", "refused"]
    .map((outcome) => `${entries.filter((entry) => entry.outcome === outcome).length} ${outcome}`)
    .join(", ");
}

export function reportText(diagram: string, { entries, setup }: Pick<Imported, "entries" | "setup">): string {
  const lines = groupsOf(entries).flatMap((group) => [
    "",
    group.title,
    ...group.entries.map((entry) => `  ${formatProblem(problemOf(entry))}`),
  ]);
  return [`${diagram}: ${tally(entries)}`, ...(setup ? [`Setup script: ${setup}`] : []), ...lines, ""].join("\n");
}
