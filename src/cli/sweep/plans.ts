import { keyOf } from "../../run/sweep/grouping";
import type { Case, Plan } from "../../run/sweep/plan";
import { describeValue, quoteAll } from "../../text/wording";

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

/** Why `next` does not hold every run of `earlier`, as the end of a sentence about the earlier. Undefined if it does. */
export function whatIsLost(earlier: Plan, next: Plan): string | undefined {
  const [names, nextNames] = [earlier, next].map(({ axes }) => axes.map(({ name }) => name));
  if (keyOf(names) !== keyOf(nextNames))
    return `varies ${names.length === 0 ? "no parameter" : quoteAll(names)}${names.length > 1 ? ", in that order" : ""}`;
  if (earlier.stopTime !== next.stopTime)
    return earlier.stopTime === undefined ? "has the model's stop time" : `stops at ${earlier.stopTime} s`;
  for (const [axis, { name, values }] of earlier.axes.entries()) {
    const kept = new Set(next.axes[axis].values.map(keyOf));
    const lost = values.find((value) => !kept.has(keyOf(value)));
    if (lost !== undefined) return `also has ${name} = ${describeValue(lost)}`;
  }
  const seeds = new Set(next.seeds);
  const lost = earlier.seeds.find((seed) => !seeds.has(seed));
  return lost === undefined ? undefined : `also has the seed ${lost}`;
}
