import type { Workspace } from "../matlab/host";
import type { Values } from "../model/document";
import { ParameterScope } from "../model/parameters";
import { ModelError } from "../model/problem";
import { fromJson } from "../script/matlab/json";
import { didYouMean } from "../text/wording";
import type { Attempt } from "./attempt";

/**
 * Gives the workspace the parameters and holds them against the scripts, as a run does. One that is computed from a
 * script's variable is left to the run. Returns a function that lets go.
 */
export function holdParameters(workspace: Workspace, parameters: Values): () => void {
  const scope = new ParameterScope(parameters);
  const releases = Object.keys(parameters)
    .filter((name) => isKnown(scope, name))
    .map((name) => {
      workspace.set(name, fromJson(scope.lookUp(name) ?? []));
      return workspace.hold(name);
    });
  return () => releases.forEach((release) => release());
}

function isKnown(scope: ParameterScope, name: string): boolean {
  try {
    return scope.lookUp(name) !== undefined;
  } catch {
    // The model's check reports a fault.
    return false;
  }
}

/** A parameter that nothing could read is a slip. `attempt` is one that was made without them. */
export function refuseStrayParameters(parameters: Values, attempt: Attempt, setup: string | undefined): void {
  const { code, matlab, undefinedNames } = attempt;
  const assigned = setup === undefined ? [] : code.assignedBy(setup);
  const known = new Set([...matlab.base.names(), ...undefinedNames.keys(), ...assigned]);
  const stray = Object.keys(parameters).find((name) => !known.has(name));
  if (stray === undefined) return;
  throw new ModelError({
    cause: `The diagram and its scripts have no variable "${stray}".`,
    cure: didYouMean(stray, known) ?? "Name one that the setup script or a callback assigns.",
  });
}
