import type { Json } from "../../model/document";
import { parseTypedValue } from "../../model/overrides";
import { ModelError } from "../../model/problem";
import { looksLikeRange, valuesOfRange } from "../../run/sweep/plan";
import { parseDuration } from "../../text/quantities";
import { splitAssignment } from "../load-model";

const NUMBER = String.raw`[-+]?(?:\d+(?:\.\d+)?|\.\d+)(?:e[-+]?\d+)?`;
const RANGE = new RegExp(
  String.raw`^(${NUMBER})\s*\.\.(?!\.)\s*(${NUMBER})(?::(?:(${NUMBER})|(lin|log)([1-9]\d*)))?$`,
  "i",
);
/** A whole item that is a JSON text. */
const QUOTED_ITEM = /^\s*"(?:[^"\\]|\\.)*"\s*(?=,|$)/s;
const TOKENS = /"(?:[^"\\]|\\.)*"|'[^']*'|[,()[\]{}]/gs;

/** Commas count as part of an item only in JSON and in expressions: in a plain text, quotes and brackets mean nothing. */
function lengthOfFirstItem(list: string, what: string): number {
  const quoted = QUOTED_ITEM.exec(list);
  if (quoted) return quoted[0].length;
  if (!/^\s*[[{=]/.test(list)) return list.search(/,|$/);
  let depth = 0;
  for (const { 0: token, index } of list.matchAll(TOKENS)) {
    if (token === "," && depth <= 0) return index;
    if ("([{".includes(token)) depth++;
    else if (")]}".includes(token)) depth--;
  }
  if (depth <= 0) return list.length;
  throw new ModelError({
    cause: `${what} has a bracket that is not closed, in ${list.trim()}.`,
    cure: "Close it, or write the value as a JSON text, in double quotes.",
  });
}

function valuesOfItem(item: string, what: string): Json[] {
  if (item === "") throw new ModelError({ cause: `${what} has an empty value.`, cure: 'Write an empty text as "".' });
  const range = RANGE.exec(item);
  if (range) {
    const [, from, to, step, scale, count] = range as (string | undefined)[];
    const spacing = step ? { step: Number(step) } : count && { count: Number(count) };
    const isLog = scale?.toLowerCase() === "log";
    return valuesOfRange({ from: Number(from), to: Number(to), ...spacing, scale: isLog ? "log" : "linear" }, what);
  }
  if (!looksLikeRange(item)) return [parseDuration(item) ?? parseTypedValue(item)];
  throw new ModelError({
    cause: `${what} has ${item}, which is no range.`,
    cure: "Write 1..10, 0..1:0.25 with a step, 0..1:lin5 or 1..100:log5 with a count, or a text in double quotes.",
  });
}

/**
 * The values in a list as it is typed after `--set name=` or `--seeds`.
 * @param what Names the list at the start of a sentence.
 */
export function parseValueList(list: string, what: string): Json[] {
  const items: string[] = [];
  for (let start = 0; start <= list.length;) {
    const end = start + lengthOfFirstItem(list.slice(start), what);
    items.push(list.slice(start, end).trim());
    start = end + 1;
  }
  return items.flatMap((item) => valuesOfItem(item, what));
}

/** Of several lists for one name, the last counts. */
export function parseSweptValues(assignments: readonly string[] = []): Record<string, Json[]> {
  return Object.fromEntries(
    assignments.map((assignment) => {
      const [name, list] = splitAssignment(assignment, "name=a,b,c");
      return [name, parseValueList(list, `--set ${name}`)];
    }),
  );
}

export function parseSeeds(list: string): number[] {
  return parseValueList(list, "--seeds").map((seed) => {
    if (typeof seed === "number") return seed;
    throw new ModelError({
      cause: `--seeds has ${JSON.stringify(seed)}.`,
      cure: "Give whole numbers and ranges, as in 1..100 or 3,7,20..30.",
    });
  });
}
