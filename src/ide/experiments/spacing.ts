import type { Json } from "../../model/document";
import type { Range } from "../../model/experiments";

export const SPACINGS = { list: "List", steps: "In steps", even: "Evenly spaced", log: "Logarithmic" };
export type Spacing = keyof typeof SPACINGS;

/** More would not fit a field. */
const LONGEST_LIST = 1000;

export function spacingOf(given: Json[] | Range): Spacing {
  if (Array.isArray(given)) return "list";
  return given.scale === "log" ? "log" : given.count === undefined ? "steps" : "even";
}

/** The same ends and as many values, written in another way. `values` is empty if `given` is at fault. */
export function asSpacing(spacing: Spacing, given: Json[] | Range, values: Json[]): Json[] | Range {
  const known = Array.isArray(given) ? given : values.length > 0 ? values : [given.from, given.to];
  if (spacing === "list") return known.slice(0, LONGEST_LIST);
  const numbers = known.filter((value) => typeof value === "number");
  const [from = 1, last = 10] = [numbers.at(0), numbers.at(-1)];
  const [to, count] = last === from ? [from + 9, 10] : [last, numbers.length || 10];
  if (spacing === "steps") return { from, to, step: Number(((to - from) / (count - 1)).toPrecision(12)) };
  return spacing === "log" ? { from, to, count, scale: "log" } : { from, to, count };
}
