import { BLOCKS } from "../blocks/registry";
import type { Block } from "../model/document";
import type { Attempt } from "./attempt";
import type { Links } from "./links";
import { kindOf } from "./obstacles";
import type { Part } from "./parts";
import { acts } from "./pruning";

const NO_SAMPLE_TIME = {
  cause: "Its sample time is inherited, and Tickloom's discrete blocks each need their own.",
  cure: "Give it a sample time above 0.",
};

const RECORDERS = /^(Scope|ToWorkspace|ToFile)$/;

/** Whether it is a discrete block without a sample time, or holds one. */
function inheritsSampleTime({ type, params, blocks = [] }: Pick<Block, "type" | "params" | "blocks">): boolean {
  return (
    (BLOCKS.get(type)?.discrete !== undefined && params?.sampleTime === undefined) || blocks.some(inheritsSampleTime)
  );
}

/** For a diagram that runs by the clock. The blocks stay, since all that they lack is one param. */
export function refuseInheritedSampleTimes(parts: readonly Part[], attempt: Attempt): void {
  for (const { path, conversion, isRemoved } of parts)
    if (conversion && !isRemoved && inheritsSampleTime(conversion)) attempt.tell("refused", path, NO_SAMPLE_TIME);
}

/** Decides which of the blocks that have no conversion can be skipped, and tells what became of each block. */
export function passVerdicts(parts: readonly Part[], links: Links, attempt: Attempt): void {
  const kept = parts.filter(({ isRemoved }) => !isRemoved);
  const isResult = (part: Part) =>
    acts(part) ||
    RECORDERS.test(part.block.type) ||
    /^(scope|xyPlot)$/.test(part.conversion?.type ?? "") ||
    (part.conversion?.type === "outport" && !part.level.owner) ||
    part.fault?.isHarmlessAlone === false;
  const needed = links.upstreamOf(kept.filter(isResult));
  const feedsSomething = (part: Part) => links.outOf(part).some(({ to }) => to.part.block.type !== "Terminator");

  for (const part of kept) {
    const { block, path, fault, conversion } = part;
    if (!fault) {
      const title = BLOCKS.get(conversion?.type ?? "subsystem")?.title;
      attempt.tell("converted", path, { cause: `${kindOf(block).replace(/^.*\//, "")} → ${title}` });
    } else if (fault.isHarmlessAlone && !needed.has(part) && !(block.type === "S-Function" && feedsSomething(part))) {
      fault.isSkipped = true;
      attempt.tell("skipped", path, { cause: `${fault.words.cause} No result depends on it, so it is skipped.` });
    } else if (!fault.isToldElsewhere) attempt.tell("refused", path, fault.words);
  }
}
