import { withParameters } from "../model/overrides";
import { parseDuration } from "../text/quantities";
import { type LoadedModel, splitAssignment } from "./load-model";

/** The seconds of the `--set` values that read as a duration, such as `h=5ms`, by name. */
function durationsIn(assignments: readonly string[]): Map<string, number> {
  const durations = new Map<string, number>();
  for (const [name, text] of assignments.map((assignment) => splitAssignment(assignment))) {
    const seconds = parseDuration(text);
    if (seconds === undefined) durations.delete(name);
    else durations.set(name, seconds);
  }
  return durations;
}

/**
 * `--set h=5ms` gives a text, which a model may rely on. Only if the model cannot start with the texts, and can with
 * their seconds, does it get those. `texts` are the durations that have stayed texts.
 */
export async function withDurationsIfNeeded<Result>(
  loaded: LoadedModel,
  assignments: readonly string[] = [],
  attempt: (loaded: LoadedModel) => Promise<Result>,
  canStart: (result: Result) => boolean,
): Promise<{ result: Result; texts: Map<string, number> }> {
  const texts = durationsIn(assignments);
  const result = await attempt(loaded);
  // A diagram's scripts have already run with the texts.
  if (texts.size === 0 || loaded.isImported || canStart(result)) return { result, texts };
  const other = await attempt({ ...loaded, model: withParameters(loaded.model, texts) });
  return canStart(other) ? { result: other, texts: new Map() } : { result, texts };
}
