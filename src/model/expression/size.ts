import type { Json } from "../document";
import { LIMITS } from "../limits";
import { ModelError } from "../problem";

/** Twice what a file may have, and well within the call stack. */
const DEEPEST_RESULT = 10 * LIMITS.valueDepth;

export function tooLarge(): ModelError {
  return new ModelError({
    cause: `it makes a value of over ${LIMITS.valueSize.toLocaleString("en")} elements.`,
    cure: "Make it smaller, or make it in code.",
  });
}

/**
 * Adds all that a value holds to `size`, and throws past the limit. A list can hold another many times over, so a few
 * short expressions could make one that no memory could hold a copy of.
 */
export function addSize(value: Json, size = 0, depth = 0): number {
  if (++size > LIMITS.valueSize) throw tooLarge();
  if (typeof value !== "object" || value === null) return size;
  if (depth > DEEPEST_RESULT)
    throw new ModelError({ cause: `its lists are nested over ${DEEPEST_RESULT} deep.`, cure: "Flatten some of them." });
  for (const item of Array.isArray(value) ? value : Object.values(value)) size = addSize(item, size, depth + 1);
  return size;
}
