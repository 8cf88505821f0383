import { type Facing, FACINGS } from "../../model/document";
import { LIMITS } from "../../model/limits";
import { annotationsOf } from "./annotation";
import type { Parameters, SimulinkBlock, SimulinkSystem } from "./diagram";
import { linesOf } from "./lines";
import { maskOf } from "./mask";
import { chartPath, type Script } from "./scripts";
import { childOf, childrenOf, damaged, numbersIn, onOneLine, type Section } from "./section";

/** What the rest of the file says about its systems. */
interface FileContext {
  /** By block type. */
  defaults: ReadonlyMap<string, Parameters>;
  scripts: ReadonlyMap<string, Script>;
  /** The system itself, if this only refers to it. */
  resolve(system: Section): Section;
}

function facingOf(values: Parameters): Facing {
  const quarterTurns = Number(values.get("BlockRotation") ?? 0) / 90 + (values.get("BlockMirror") === "on" ? 2 : 0);
  return FACINGS.find((facing) => facing === values.get("Orientation")) ?? FACINGS[quarterTurns % 4] ?? "right";
}

function boxOf(block: Section): SimulinkBlock["box"] {
  const numbers = numbersIn(block.values.get("Position"));
  if (numbers?.length !== 4) return undefined;
  const [left, top, right, bottom] = numbers;
  return { left, top, right, bottom };
}

function portCountsOf(block: Section): SimulinkBlock["portCounts"] {
  const counts = childOf(block, "PortCounts")?.values;
  const numbers = numbersIn(counts ? `${counts.get("in") ?? 0} ${counts.get("out") ?? 0}` : block.values.get("Ports"));
  if (!numbers?.every((count) => Number.isInteger(count) && count >= 0)) return undefined;
  return { inputs: numbers[0] ?? 0, outputs: numbers[1] ?? 0 };
}

function blockOf(section: Section, within: readonly string[], file: FileContext): SimulinkBlock {
  const { values } = section;
  const [type, name, source] = ["BlockType", "Name", "SourceBlock"].map((key) => values.get(key));
  if (!type || !name) throw damaged(section, `A block has no ${type ? "Name" : "BlockType"}.`);
  const path = [...within, name];
  const instanceData = childOf(section, "InstanceData")?.values ?? [];
  const parameters = new Map([...(file.defaults.get(type) ?? []), ...values, ...instanceData]);
  const script = file.scripts.get(chartPath(path));
  // Releases before SFBlockType mark both kinds alike.
  if (values.get("MaskType") === "Stateflow" && !values.has("SFBlockType"))
    parameters.set("SFBlockType", script?.isWholeBlock ? "MATLAB Function" : "Chart");
  const system = childOf(section, "System");
  return {
    type,
    name: onOneLine(name),
    source: source && onOneLine(source),
    parameters,
    box: boxOf(section),
    facing: facingOf(values),
    portCounts: portCountsOf(section),
    mask: maskOf(section),
    system: system && systemOf(system, path, file),
    script: parameters.get("SFBlockType") === "MATLAB Function" ? script?.text : undefined,
  };
}

/** To Simulink a line break is not a space, so two names may have become one. */
function keepNamesApart(blocks: readonly SimulinkBlock[]): void {
  const taken = new Set(blocks.map(({ name }) => name));
  const lastNumber = new Map<string, number>();
  for (const block of blocks) {
    const { name } = block;
    let number = lastNumber.get(name);
    while (number !== undefined && taken.has(block.name)) block.name = `${name} (${++number})`;
    if (number !== undefined) block.sharedName = name;
    lastNumber.set(name, number ?? 1);
    taken.add(block.name);
  }
}

export function systemOf(reference: Section, path: readonly string[], file: FileContext): SimulinkSystem {
  if (path.length > LIMITS.nesting)
    throw damaged(
      reference,
      `Subsystems are nested more than ${LIMITS.nesting} deep, which is the limit.`,
      "Expand some of them.",
    );
  const system = file.resolve(reference);
  const byName = new Map<string, SimulinkBlock>();
  const bySid = new Map<string, SimulinkBlock>();
  const blocks = childrenOf(system, "Block").map((section) => {
    const block = blockOf(section, path, file);
    for (const [key, index] of [
      ["Name", byName],
      ["SID", bySid],
    ] as const) {
      const value = section.values.get(key);
      if (value === undefined) continue;
      if (index.has(value)) throw damaged(section, `Two blocks of one system have the ${key} "${value}".`);
      index.set(value, block);
    }
    return block;
  });
  keepNamesApart(blocks);
  return { blocks, lines: linesOf(system, { byName, bySid }), annotations: annotationsOf(system) };
}
