import type { Words } from "./attempt";
import type { CodeFolder } from "./code-folder";
import type { SimulinkBlock } from "./simulink/diagram";

const REPLACE = "Replace it with Tickloom's blocks.";

/** The blocks that make the subsystem around them run only at times, or many times over. */
export const CONTROL_PORTS: Readonly<Record<string, { port?: string; kind: string }>> = {
  TriggerPort: { port: "trigger", kind: "a triggered subsystem" },
  EnablePort: { port: "enable", kind: "an enabled subsystem" },
  ActionPort: { port: "ifaction", kind: "an If or Case action subsystem" },
  ResetPort: { port: "reset", kind: "a resettable subsystem" },
  ForIterator: { kind: "a For iterator subsystem" },
  WhileIterator: { kind: "a While iterator subsystem" },
  ForEach: { kind: "a For Each subsystem" },
};

/** What a block is, in its author's words. */
export function kindOf({ type, source, parameters, script }: SimulinkBlock): string {
  if (type === "S-Function") return `S-Function ${parameters.get("FunctionName") ?? ""}`.trim();
  return script === undefined ? (source ?? type).replace(/\s+/g, " ") : "MATLAB Function";
}

/** Why a block is refused even if nothing seems to depend on it: it may act by other means than its wires. */
export function obstacleOf(block: SimulinkBlock, code: CodeFolder): Words | undefined {
  const { type, source = "", parameters, script } = block;
  const library = source.split("/")[0];
  const chart = parameters.get("SFBlockType") ?? "NONE";
  if (/^(sps|powerlib|fl_lib|nesl_|ee_lib|sm_lib)/.test(source) || /^(PMIOPort|PMComponent|SimscapeBlock)$/.test(type))
    return {
      cause: `It is a Simscape or power systems block, ${kindOf(block)}.`,
      cure: "Write the circuit's equations in an ODE block.",
    };
  if ((chart !== "NONE" && script === undefined) || library === "sflib")
    return chart === "MATLAB Function"
      ? { cause: "It is a MATLAB Function whose text is not in the file.", cure: REPLACE }
      : { cause: "It is a Stateflow chart.", cure: "Write it as an atomic model or an information net." };
  if (library === "fuzblock") return { cause: `It is a fuzzy controller, ${kindOf(block)}.`, cure: REPLACE };
  if (/(^|\/)NCM\//.test(source))
    return {
      cause: `It belongs to the Network Code Machine: ${kindOf(block)}.`,
      cure: "Use a TDMA or FlexRay network.",
    };
  if (type === "ModelReference" || parameters.has("ReferencedSubsystem"))
    return { cause: "Its contents are in another file.", cure: "Make it a plain subsystem in Simulink." };
  if (parameters.get("Variant") === "on")
    return { cause: "It is a variant subsystem.", cure: "Keep only the active variant in Simulink." };
  if (!/^truetime/.test(library) && code.filesNamed(library).some((file) => /\.(slx|mdl)$/.test(file)))
    return {
      cause: `It is a link into the library "${library}", which is not read.`,
      cure: "Break the link in Simulink, so that the diagram holds the contents.",
    };
  return undefined;
}
