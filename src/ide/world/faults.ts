import type { Netlist, Part } from "../../compile/netlist";
import type { Position } from "../../model/document";
import { addBlock, type Edit, freeName, inSequence, removeBlocks } from "../../model/edits";
import type { Thing } from "../../run/world/layout";

const TOP = { ids: [] };
/** More than any block is high. */
const ROW = 160;

/** Only a kernel can fail. */
export function kernelsOf({ blocks }: Thing): Part[] {
  return blocks.filter(({ definition }) => definition.type === "kernel");
}

/** The top-level `fault` blocks that strike a thing, the earliest first. */
export function faultsOf({ parts }: Netlist, thing: Thing): Part[] {
  const kernels = kernelsOf(thing).map(({ path }) => path.join("/"));
  return parts
    .filter(
      ({ definition, path, params }) =>
        definition.type === "fault" && path.length === 1 && kernels.includes(String(params.block)),
    )
    .sort((a, b) => Number(a.params.time) - Number(b.params.time));
}

export function removeFaults(faults: readonly Part[]): Edit {
  return removeBlocks(TOP, new Set(faults.map(({ path }) => path[0])));
}

/** Each new block goes under all the others. */
export function destroy(thing: Thing, time: number): Edit {
  const strike =
    ({ path }: Part): Edit =>
    (model) => {
      const blocks = model.blocks ?? [];
      const places = blocks.flatMap(({ position }) => (position ? [position] : []));
      const position: Position =
        places.length === 0
          ? [0, 0]
          : [Math.min(...places.map(([x]) => x)), Math.max(...places.map(([, y]) => y)) + ROW];
      const id = freeName(
        "fault",
        blocks.map((block) => block.id),
      );
      return addBlock(TOP, { id, type: "fault", params: { block: path.join("/"), time }, position })(model);
    };
  return inSequence(...kernelsOf(thing).map(strike));
}
