import type { Json } from "../../../model/document";
import { type Group, groupsOf, keyOf, type Outcome, valueOf } from "../../../run/sweep/grouping";
import type { Heading, RunRow } from "../../../run/sweep/rows";
import { formatNumber } from "../../../text/quantities";

/** One value of a swept parameter. */
export interface Level {
  key: string;
  label: string;
  value: Json;
}

export interface Parameter {
  name: string;
  /** Its place in a row's `values`. */
  column: number;
  /** Numbers rise, and other values come in the order of the plan. */
  levels: Level[];
  isNumeric: boolean;
}

/** A number that each run has, or lacks. */
export interface Quantity {
  key: string;
  name: string;
  /** With the unit. */
  title: string;
  read: (row: RunRow) => number | null;
}

export interface Combination extends Group {
  key: string;
  /** One for each parameter. */
  levels: Level[];
}

/** The rows of a sweep, sorted out for charts. */
export interface ChartData {
  parameters: Parameter[];
  metrics: Quantity[];
  /** The numeric parameters and the seed. */
  inputs: Quantity[];
  combinations: Combination[];
}

/** By the name of the metric. */
export type Units = ReadonlyMap<string, string>;

export const OUTCOME_WORDS: Record<Outcome, string> = {
  unfinished: "failed or stopped early",
  failed: "failed",
  stopped: "stopped early",
  brokeLimit: "broke a limit",
};

function levelsOf(values: readonly Json[]): Map<string, Level> {
  const distinct = new Map(values.map((value) => [keyOf(value), value]));
  function labelOf(value: Json, key: string): string {
    if (typeof value === "number") return formatNumber(value, 17);
    if (typeof value !== "string") return key;
    // A label follows "name = ", so an expression needs no sign of its own.
    const bare = value.replace(/^=/, "");
    // The text "1" keeps its quotes beside the number 1.
    const hasTwin = distinct.has(bare) || (bare !== value && distinct.has(keyOf(bare)));
    return bare.trim() === "" || hasTwin ? key : bare;
  }
  return new Map([...distinct].map(([key, value]) => [key, { key, value, label: labelOf(value, key) }]));
}

export function chartDataOf(heading: Heading, rows: readonly RunRow[], units?: Units): ChartData {
  const groups = groupsOf(rows);
  const known = heading.parameters.map((_, column) => levelsOf(groups.map(({ values }) => values[column])));
  const parameters = heading.parameters.map((name, column): Parameter => {
    const levels = [...known[column].values()];
    const isNumeric = levels.every(({ value }) => typeof value === "number");
    if (isNumeric) levels.sort((a, b) => Number(a.value) - Number(b.value));
    return { name, column, levels, isNumeric };
  });
  const metrics = heading.metrics.map((name, metric): Quantity => {
    const unit = units?.get(name);
    return {
      key: `metric ${name}`,
      name,
      title: unit ? `${name} (${unit})` : name,
      read: (row) => valueOf(row, metric),
    };
  });
  const input = (key: string, name: string, read: Quantity["read"]) => ({ key, name, title: name, read });
  const inputs = [
    ...parameters
      .filter(({ isNumeric }) => isNumeric)
      .map(({ name, column }) => input(`parameter ${name}`, name, ({ values }) => Number(values[column]))),
    input("seed", "seed", ({ seed }) => seed),
  ];
  const combinations = groups.map((group) => ({
    ...group,
    key: keyOf(group.values),
    levels: group.values.flatMap((value, column) => known[column].get(keyOf(value)) ?? []),
  }));
  return { parameters, metrics, inputs, combinations };
}

/** As "load = 0.5, protocol = can". */
export function nameOf({ parameters }: ChartData, { levels }: Combination): string {
  return parameters.map(({ name, column }) => `${name} = ${levels[column].label}`).join(", ") || "All runs";
}
