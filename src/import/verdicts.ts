import { BLOCKS } from "../blocks/registry";
import type { Attempt } from "./attempt";
import type { Links } from "./links";
import { kindOf } from "./obstacles";
import type { Part } from "./parts";
import { acts } from "./pruning";

const RECORDERS = /^(Scope|ToWorkspace|ToFile)$/;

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
