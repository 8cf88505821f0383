import type { Workspace } from "../matlab/host";
import type { Value } from "../matlab/values";
import type { Diagram, Json } from "../model/document";
import { type BlockReading, Refusal, type Surroundings } from "./reading";
import type { Mask, MaskParameter } from "./simulink/diagram";

export interface Masked extends Pick<Diagram, "parameters" | "setup"> {
  workspace: Workspace;
}

const quoted = (text: string) => `'${text.replaceAll("'", "''").replace(/\r?\n/g, " ")}'`;

/** The MATLAB expression for a mask's variable. */
function expressionOf({ value, kind, isEvaluated, choices }: MaskParameter): string {
  if (!isEvaluated) return quoted(value);
  if (kind === "checkbox") return value === "on" ? "1" : "0";
  return kind === "popup" && choices.includes(value) ? String(choices.indexOf(value) + 1) : value;
}

/** Gives a mask's variables their values, and runs its script. */
export function openMask(mask: Mask, reading: BlockReading, path: readonly string[], around: Surroundings): Masked {
  const workspace = around.workspace.inner();
  const parameters = mask.parameters.map((parameter): [string, Json] => {
    const text = expressionOf(parameter);
    let value: Value = NaN;
    try {
      value = reading.value(text);
    } catch (error) {
      // The next line reports it. What uses the variable must not be reported as well.
      if (!(error instanceof Refusal)) throw error;
    }
    workspace.set(parameter.name, value);
    return [parameter.name, reading.expression(text, "any")];
  });
  const { attempt } = around;
  const script = mask.initialization.trim() && attempt.code.add(`${path.at(-1)}_mask.m`, mask.initialization, path);
  if (script) attempt.runScript(script, workspace, path);
  return {
    workspace,
    parameters: parameters.length > 0 ? Object.fromEntries(parameters) : undefined,
    setup: script ? [script] : undefined,
  };
}
