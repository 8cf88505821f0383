import type { Complaint } from "./define";
import { elementOf } from "./ports";

export function requireOrderedLimits(lower: readonly number[], upper: readonly number[]): Complaint | undefined {
  for (let index = 0; index < Math.max(lower.length, upper.length); index++) {
    const [low, high] = [elementOf(lower, index), elementOf(upper, index)];
    if (low > high) {
      return { param: "lower", cause: `The lower limit, ${low}, is above the upper, ${high}.`, cure: "Swap the two." };
    }
  }
  return undefined;
}
