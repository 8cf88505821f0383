import { type Diagram, own } from "../model/document";
import type { Words } from "./attempt";
import { commentingOf, withoutCommented } from "./commenting";
import type { Conversion, Mapping } from "./mapping/mapping";
import { SIMULINK_BLOCKS } from "./mapping/simulink";
import { source } from "./mapping/simulink-reading";
import { trueTimeMapping } from "./mapping/truetime";
import { openMask } from "./masks";
import { CONTROL_PORTS, kindOf, obstacleOf } from "./obstacles";
import { BlockReading, Refusal, type Surroundings } from "./reading";
import type { SimulinkBlock, SimulinkSystem } from "./simulink/diagram";

/** A Simulink block on its way into the model. It has a conversion, a fault or contents. */
export interface Part {
  readonly block: SimulinkBlock;
  readonly path: readonly string[];
  readonly level: Level;
  readonly isTrueTime: boolean;
  conversion?: Conversion;
  fault?: Fault;
  inside?: Level;
  isRemoved?: boolean;
}

export interface Fault {
  words: Words;
  /** The block may be skipped if no result depends on it. */
  isHarmlessAlone: boolean;
  isToldElsewhere?: boolean;
  isSkipped?: boolean;
}

export interface Level extends Pick<Diagram, "parameters" | "setup"> {
  readonly system: SimulinkSystem;
  readonly owner: Part | undefined;
  readonly parts: Map<SimulinkBlock, Part>;
}

const CALLBACKS = ["InitFcn", "LoadFcn", "StartFcn", "StopFcn"];

export const ZERO = source("constant", { value: 0 });
export const tagOf = ({ block }: Pick<Part, "block">): string => block.parameters.get("GotoTag") || "A";

const STRUCTURE: Readonly<Record<string, Mapping>> = {
  Inport: () => source("inport"),
  Outport: () => ({ type: "outport", inputs: ["in"], outputs: [] }),
  Goto: (reading) => ({ type: "goto", params: { tag: tagOf(reading) }, inputs: ["in"], outputs: [] }),
  From: (reading) => source("from", { tag: tagOf(reading) }),
};

function mappingOf(block: SimulinkBlock, isAtRoot: boolean): Mapping | undefined {
  if (isAtRoot && block.type === "Inport") return () => ZERO;
  if (isAtRoot && block.type === "Outport") return SIMULINK_BLOCKS.Terminator;
  if (block.script !== undefined) return SIMULINK_BLOCKS["MATLAB Function"];
  // A slash in a block's name is written twice.
  const key =
    block.source === undefined
      ? block.type
      : (
          kindOf(block)
            .split(/(?<!\/)\/(?!\/)/)
            .at(-1) ?? ""
        ).trim();
  return own(STRUCTURE, key) ?? own(SIMULINK_BLOCKS, key);
}

function faultOfControl({ block, level }: Part): Fault | undefined {
  const control = own(CONTROL_PORTS, block.type);
  if (!control) return undefined;
  const cause = `It makes "${level.owner?.block.name ?? "the diagram"}" ${control.kind} (${block.type}).`;
  return { words: { cause, cure: "Use a switch, a sampled block or a kernel's trigger." }, isHarmlessAlone: false };
}

function enter(part: Part, system: SimulinkSystem, reading: BlockReading, around: Surroundings): void {
  const { block, path } = part;
  const { workspace = around.workspace, ...variables } = {
    ...(block.mask && openMask(block.mask, reading, path, around)),
  };
  part.inside = Object.assign(convertSystem(system, part, { ...around, workspace }), variables);
  const sampleTime = block.parameters.get("SystemSampleTime") ?? "-1";
  if (block.parameters.get("TreatAsAtomicUnit") === "on" && !/^\s*(-1|0)\s*$/.test(sampleTime))
    around.attempt.tell("refused", path, {
      cause: `It is an atomic subsystem with the sample time ${sampleTime}, which is not carried over.`,
      cure: "Put a zero-order hold after each of its inputs.",
    });
}

function convert(part: Part, around: Surroundings): void {
  const { block, path, level, isTrueTime } = part;
  const { attempt, isCalled } = around;
  const obstacle = isTrueTime ? undefined : obstacleOf(block, attempt.code);
  part.fault = obstacle ? { words: obstacle, isHarmlessAlone: false } : faultOfControl(part);
  if (part.fault) return;

  let reading = new BlockReading(block, path, around);
  const mapping = trueTimeMapping(block) ?? mappingOf(block, !level.owner && !isCalled);
  const callbacks = isTrueTime ? [] : CALLBACKS.filter((name) => block.parameters.get(name)?.trim());
  for (const name of callbacks) attempt.tell("skipped", path, { cause: `Its callback ${name} is not run.` });
  if (!mapping && block.system) return enter(part, block.system, reading, around);
  if (!mapping) {
    const words = { cause: `There is no block for ${kindOf(block)}.`, cure: "Replace it with Tickloom's blocks." };
    return void (part.fault = { words, isHarmlessAlone: true });
  }
  if (block.mask?.parameters.length && !block.system && block.source === undefined && !isTrueTime) {
    const { workspace } = openMask(block.mask, reading, path, around);
    reading = new BlockReading(block, path, { ...around, workspace });
    reading.fixesValues = true;
    reading.notice("Its mask is gone, and the mask's present values stand in its params.");
  }
  try {
    part.conversion = mapping(reading);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const { words, isToldElsewhere } = error;
    part.fault = { words, isToldElsewhere, isHarmlessAlone: !isTrueTime && !isToldElsewhere };
  }
}

/** Converts each block by itself, in the order of the file. */
export function convertSystem(
  written: SimulinkSystem,
  owner: Part | undefined,
  around: Omit<Surroundings, "system">,
): Level {
  const system = withoutCommented(written);
  const level: Level = { system, owner, parts: new Map() };
  const within = owner?.path ?? [];
  for (const block of written.blocks.filter(commentingOf))
    around.attempt.tell("skipped", [...within, block.name], { cause: "It is commented out." });

  for (const block of system.blocks.filter(({ type }) => type !== "GotoTagVisibility")) {
    const part = { block, path: [...within, block.name], level, isTrueTime: trueTimeMapping(block) !== undefined };
    if (block.sharedName !== undefined)
      around.attempt.tell("notice", part.path, {
        cause: `It is renamed, since only a line break told it from "${block.sharedName}".`,
      });
    level.parts.set(block, part);
    convert(part, { ...around, system });
  }
  return level;
}

/** With those in subsystems, in the order of the file. */
export function partsIn({ parts }: Level): Part[] {
  return [...parts.values()].flatMap((part) => [part, ...(part.inside ? partsIn(part.inside) : [])]);
}
