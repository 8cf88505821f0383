import { keyOf } from "../../run/sweep/grouping";
import type { Plan } from "../../run/sweep/plan";
import { describeValue, quoteAll } from "../../text/wording";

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
