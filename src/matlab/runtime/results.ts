// What a call returns, and a comma list such as `c{:}`, is no value, one, or a list.

import type { Returned, Value } from "../values";
import { fail } from "./faults";

export const isList = Array.isArray as (returned: Returned) => returned is readonly Value[];

export function listOf(returned: Returned): readonly Value[] {
  return isList(returned) ? returned : returned === undefined ? [] : [returned];
}

/** The first value, as an assignment takes it. */
export function first(returned: Returned): Value {
  const value = isList(returned) ? returned.at(0) : returned;
  return value ?? fail("maxlhs", "A value is needed here, but the function or list gives none.");
}

/** The one value of a list that is an operand, or is indexed further. */
export function only(returned: Returned): Value {
  if (!isList(returned) || returned.length < 2) return first(returned);
  return fail("index:expected_one_output", `One value is needed here, but the list has ${returned.length}.`);
}

/** The result of a call that was asked for one at most. */
export function atMostOne(returned: Returned): Value | undefined {
  return isList(returned) ? returned.at(0) : returned;
}

export function flat(parts: Returned[]): Value[] {
  for (let at = 0; at < parts.length; at++)
    if (parts[at] === undefined || isList(parts[at])) return parts.flatMap(listOf);
  return parts as Value[];
}

/** A list of its own with at least `count` values. */
export function results(returned: Returned, count: number): Value[] {
  const values = listOf(returned);
  if (values.length >= count) return [...values];
  return fail("maxlhs", `The left side needs ${count} values, but the right side gives ${values.length}.`);
}
