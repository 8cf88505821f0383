import { keyOf } from "./grouping";
import type { Case, Plan } from "./plan";

/** The reverse of `caseAt`. The function gives undefined for a run that is not in the plan. */
export function indexerOf({ axes, seeds }: Plan): (run: Omit<Case, "index">) => number | undefined {
  const lists = [...axes.map(({ values }) => values), seeds];
  const places = lists.map((values) => new Map(values.map((value, place) => [keyOf(value), place])));
  return ({ values, seed }) => {
    if (values.length !== axes.length) return undefined;
    const index = [...values, seed].reduce<number>(
      (sum, value, axis) => sum * lists[axis].length + (places[axis].get(keyOf(value)) ?? NaN),
      0,
    );
    return Number.isNaN(index) ? undefined : index;
  };
}
