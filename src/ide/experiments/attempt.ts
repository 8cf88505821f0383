import { ModelError, type Problem } from "../../model/problem";

/** A result, or the problems that stand in its way, for a form to show in place. */
export function attempt<Value>(compute: () => Value): { value?: Value; problems: Problem[] } {
  try {
    return { value: compute(), problems: [] };
  } catch (error) {
    if (error instanceof ModelError) return { problems: error.problems };
    throw error;
  }
}
