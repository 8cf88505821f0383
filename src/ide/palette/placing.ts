import type { BlockDefinition } from "../../blocks/define";
import type { Outline } from "../../compile/outline";
import { suggestedParams } from "../../compile/read-params";
import type { Position } from "../../model/document";
import { type Point, type Size, sizeOf, snap } from "../diagram/geometry";
import { sceneOf } from "../diagram/scene";

const CLEARANCE = 50;
const STRIDE = 20;

function sizeOfNew(definition: BlockDefinition): Size {
  const params = suggestedParams(definition);
  return sizeOf(definition.face(params), definition.ports(params));
}

export function centredOn(definition: BlockDefinition, { x, y }: Point): Position {
  const { width, height } = sizeOfNew(definition);
  return [snap(x - width / 2), snap(y - height / 2)];
}

/** The first place clear of other blocks: along the middle of the view from its left, then row by row below that. */
export function freePlace(definition: BlockDefinition, outline: Outline, topLeft: Point, bottomRight: Point): Position {
  const { width, height } = sizeOfNew(definition);
  const { blocks } = sceneOf(outline);
  const left = snap(topLeft.x + CLEARANCE);
  for (let y = snap((2 * topLeft.y + bottomRight.y) / 3 - height / 2); ; y += STRIDE) {
    const inRow = blocks.filter((block) => y < block.y + block.height + CLEARANCE && block.y < y + height + CLEARANCE);
    for (let x = left; x === left || x + width < bottomRight.x; x += STRIDE) {
      if (!inRow.some((block) => x < block.x + block.width + CLEARANCE && block.x < x + width + CLEARANCE))
        return [x, y];
    }
  }
}
