import { type Outline, outlineAt } from "../../compile/outline";
import type { Block, Position } from "../../model/document";
import { blockRef, changeDiagram, type Edit, inSequence } from "../../model/edits";
import { type Point, snap } from "../../shapes/geometry";
import { pointOf, type SceneBlock, sceneOf } from "../diagram/scene";
import { applyEdit, useDocument } from "../document/store";
import { live } from "./canvas";
import { type WireHit, wireIn } from "./hitting";
import { splicing } from "./wiring";

/** The wire on the screen that would take this block in, if it were dropped with its corner there. */
export function wireUnder(block: SceneBlock, corner: Point = block): WireHit | undefined {
  const { inputs, outputs, width, height } = block;
  if (inputs.length === 0 || outputs.length === 0 || [...inputs, ...outputs].some(({ isWired }) => isWired)) return;
  return live.canvas && wireIn(live.canvas, { x: corner.x, y: corner.y, width, height });
}

function sceneBlock(outline: Outline, id: string): SceneBlock | undefined {
  const blocks = outline.blocks.filter(({ block }) => block.id === id);
  return sceneOf({ ...outline, blocks }).blocks.at(0);
}

/** Follows an edit that has put a block somewhere: if that is on a wire, it splices the block in, facing the wire's way. */
export function splicedWhereDropped(id: string): Edit {
  return (model) => {
    const outline = outlineAt(model, useDocument.getState().address);
    const block = sceneBlock(outline, id);
    const hit = block && wireUnder(block);
    const splice = hit && splicing(outline, id, hit.wire.index);
    if (!splice) return model;
    const { from, to } = hit;
    const inLine = changeDiagram(blockRef(outline.ref, id), (diagram) => {
      const placed = diagram as Block;
      if (from.y !== to.y || placed.facing === "up" || placed.facing === "down") return;
      const output = pointOf({ block, port: block.outputs[0] }, "outputs");
      placed.position = [block.x, snap(block.y + from.y - output.y)];
      if (to.x < from.x) placed.facing = "left";
      else delete placed.facing;
    });
    return inSequence(splice, inLine)(model);
  };
}

/** Ends a drag of blocks to these corners. One block that lands on a wire is spliced in, in the same edit. */
export function applyMove(move: Edit, corners: ReadonlyMap<string, Position>): void {
  const [[id, [x, y]]] = corners;
  const block = corners.size === 1 && live.canvas?.scene.blocks.find((candidate) => candidate.id === id);
  if (block && wireUnder(block, { x, y })) applyEdit(inSequence(move, splicedWhereDropped(id)));
  else applyEdit(move, { isCosmetic: true });
}
