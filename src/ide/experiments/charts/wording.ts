import type { Estimate, Interval, Share } from "../../../run/sweep/estimates";
import { hasResult, type Outcome, shareIn } from "../../../run/sweep/grouping";
import type { RunRow } from "../../../run/sweep/rows";
import { formatNumber } from "../../../text/quantities";
import { counted } from "../../../text/wording";
import type { Setup } from "./choices";
import { type Combination, nameOf, type Quantity } from "./data";

export const figure = (value: number | null | undefined, digits = 4) =>
  typeof value === "number" ? formatNumber(value, digits) : "–";
export const percent = (share: number | undefined) => (share === undefined ? "–" : `${formatNumber(100 * share, 3)}%`);

/** Enough to tell the ends of an interval apart. */
export function digitsFor(interval: Interval | undefined): number {
  const [low, high] = interval ?? [0, 0];
  const needed = Math.ceil(Math.log10(Math.max(-low, high) / (high - low))) + 2;
  return Number.isFinite(needed) ? Math.min(Math.max(needed, 4), 15) : 4;
}

export function intervalText(interval: Interval | undefined): string {
  return interval?.map((end) => figure(end, digitsFor(interval))).join(" to ") ?? "–";
}

export function describeEstimate({ count, mean, interval, median }: Estimate): string {
  if (count === 0) return "no value";
  const within = interval ? ` (${intervalText(interval)})` : "";
  return `mean ${figure(mean, digitsFor(interval))}${within}, median ${figure(median, digitsFor(interval))}, ${counted(count, "run")}`;
}

export function describeShare({ count, total, value, interval }: Share): string {
  if (!interval) return "no run to judge";
  return `${count} of ${counted(total, "run")}, ${percent(value)} (${interval.map(percent).join(" to ")})`;
}

export function describeRun({ results }: Setup, combination: Combination, row: RunRow, shown: Quantity[]): string {
  const values = shown.map(({ title, read }) => `${title} ${figure(read(row))}`).join(", ");
  return `${nameOf(results, combination)}, seed ${row.seed}: ${values}`;
}

/** How many runs stand behind each mark, and what the parameters that are not drawn are. */
export function scopeOf({ fixed, shown }: Setup): string {
  const sizes = [...new Set(shown.map(({ rows }) => rows.length))].sort((a, b) => a - b);
  const runs = `${sizes.length > 1 ? `${sizes[0]} to ` : ""}${counted(sizes.at(-1) ?? 0, "run")} for each combination`;
  const held = fixed.map(({ parameter: { name }, level }) => (level ? `${name} = ${level.label}` : `every ${name}`));
  return `${[runs, ...held].join("; ")}.`;
}

/** A sentence about so many things, or none if there are none. */
export function noteOn(count: number, noun: string, rest: string): string[] {
  return count > 0 ? [`${counted(count, noun)} ${rest}.`] : [];
}

/** The runs that a figure of these quantities leaves out, or has only a part of. */
export function notesOnRuns({ shown }: Setup, quantities: readonly Quantity[]): string[] {
  const rows = shown.flatMap((combination) => combination.rows);
  const ended = rows.filter(hasResult);
  const stopped = ended.filter((row) => row.status === "stopped" && quantities.every(({ read }) => read(row) !== null));
  return [
    ...noteOn(rows.length - ended.length, "run", "left out for having failed"),
    ...[...new Set(quantities)].flatMap(({ name, read }) => {
      const values = ended.map(read);
      const infinite = values.filter((value) => value !== null && !Number.isFinite(value));
      return [
        ...noteOn(values.filter((value) => value === null).length, "run", `left out for having no value of ${name}`),
        ...noteOn(infinite.length, "run", `with an infinite ${name}`),
      ];
    }),
    ...noteOn(stopped.length, "run", "stopped early, counted as measured until then"),
  ];
}

export function notesOnShare({ shown }: Setup, outcome: Outcome): string[] {
  const unjudged = shown.reduce((sum, one) => sum + one.rows.length - shareIn(one, outcome).total, 0);
  return noteOn(unjudged, "run", "left out for having failed");
}
