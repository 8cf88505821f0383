import { type Diagram, FORMAT, type ModelDocument, type Settings, type Values } from "../model/document";
import { ModelError } from "../model/problem";
import { Assembly } from "./assembling";
import type { Attempt } from "./attempt";
import { stemOf } from "./code-folder";
import { Links } from "./links";
import { holdParameters } from "./parameters";
import { convertSystem, partsIn } from "./parts";
import { dropUnneededPorts } from "./pruning";
import { BlockReading, Refusal } from "./reading";
import type { SimulinkModel } from "./simulink/diagram";
import { readSimulink } from "./simulink/read";
import { joinTags } from "./tags";
import { passVerdicts, refuseInheritedSampleTimes } from "./verdicts";

function diagramOf({ root }: SimulinkModel, attempt: Attempt, isCalled: boolean): Diagram {
  const top = convertSystem(root, undefined, { attempt, workspace: attempt.matlab.base, isCalled });
  const parts = partsIn(top);
  const links = new Links([top, ...parts.flatMap(({ inside }) => inside ?? [])], joinTags(parts, attempt));
  dropUnneededPorts(parts, links, attempt);
  passVerdicts(parts, links, attempt);
  if (!isCalled) refuseInheritedSampleTimes(parts, attempt);
  return new Assembly(links, attempt).diagramOf(top);
}

function settingsOf({ parameters, root }: SimulinkModel, attempt: Attempt): Settings {
  const block = { type: "Model", name: "", parameters, facing: "right" } as const;
  const reading = new BlockReading(block, [], {
    attempt,
    system: root,
    workspace: attempt.matlab.base,
    isCalled: false,
  });
  const timeOf = (name: string, fallback: string, fits: (time: number) => boolean, cure: string) => {
    try {
      const text = reading.text(name, fallback);
      const times = reading.numbers(text);
      return times.length === 1 && fits(times[0]) ? times[0] : reading.refuse(`It is ${text}.`, cure);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (!error.isToldElsewhere) attempt.tell("refused", [], { ...error.words, cause: `${name}: ${error.message}` });
      return Infinity;
    }
  };
  timeOf("StartTime", "0", (time) => time === 0, "A run starts at 0: shift the times of the sources.");
  const stopTime = timeOf("StopTime", "10", (time) => time >= 0, "Give a time of 0 or more.");
  // 26.5 * 0.07 should not show as 1.8549999999999998.
  return { ...(stopTime < Infinity && { stopTime: Number(stopTime.toPrecision(15)) }), seed: 1 };
}

/** The diagrams that the code names, if it calls any. */
function calledDiagrams(attempt: Attempt, main: string): [name: string, diagram: Diagram][] {
  const { code, entries } = attempt;
  const surveys = [...code.reached.keys()].flatMap((file) => code.survey(file) ?? []);
  if (!surveys.some(({ uses }) => uses.has("ttCallBlockSystem"))) return [];
  return [...new Set(surveys.flatMap(({ texts }) => [...texts]))].flatMap((name): [string, Diagram][] => {
    const file = code.filesNamed(name).find((found) => /\.(slx|mdl)$/.test(found));
    if (file === undefined || name === main) return [];
    const before = entries.length;
    try {
      return [[name, diagramOf(readSimulink(code.bytes(file), file), attempt, true)]];
    } catch (error) {
      if (!(error instanceof ModelError)) throw error;
      attempt.tell("refused", [], error.problems[0]);
      return [];
    } finally {
      for (const entry of entries.slice(before)) entry.file ??= file;
    }
  });
}

/** Runs the scripts, and converts the diagram in the workspace that they leave. */
export function convert(
  source: SimulinkModel,
  file: string,
  setup: readonly string[],
  attempt: Attempt,
  parameters?: Values,
): ModelDocument {
  const release = holdParameters(attempt.matlab.base, parameters ?? {});
  for (const script of setup) attempt.runScript(script, attempt.matlab.base, []);
  release();
  const settings = settingsOf(source, attempt);
  const diagram = diagramOf(source, attempt, false);
  const definitions = calledDiagrams(attempt, stemOf(file));
  const description = source.parameters.get("Description")?.trim();
  return {
    format: FORMAT,
    name: stemOf(file),
    ...(description && { description }),
    settings,
    ...(setup.length > 0 && { setup: [...setup] }),
    ...diagram,
    ...(parameters && { parameters }),
    ...(definitions.length > 0 && { definitions: Object.fromEntries(definitions) }),
  };
}
