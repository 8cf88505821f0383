import type { Box } from "../../model/grouping";
import type { Point } from "../../shapes/geometry";
import type { Route } from "../diagram/routing";
import type { Scene, SceneBlock, SceneWire } from "../diagram/scene";

export interface WireHit {
  wire: SceneWire;
  route: Route;
  /** The segment that is hit, and its point nearest to the box's centre. */
  from: Point;
  to: Point;
  at: Point;
}

export function around({ x, y }: Point, reach: number): Box {
  return { x: x - reach, y: y - reach, width: 2 * reach, height: 2 * reach };
}

export function holds({ x, y, width, height }: Box, point: Point, reach = 0): boolean {
  return point.x >= x - reach && point.x <= x + width + reach && point.y >= y - reach && point.y <= y + height + reach;
}

export function blockAt({ blocks }: Scene, point: Point, reach = 0): SceneBlock | undefined {
  return blocks.findLast((block) => holds(block, point, reach));
}

/** Of the wires that cross the box, the one nearest to its centre. */
export function wireIn({ scene, routes }: { scene: Scene; routes: readonly Route[] }, box: Box): WireHit | undefined {
  const centre = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  const within = (value: number, a: number, b: number) => Math.max(Math.min(a, b), Math.min(Math.max(a, b), value));
  let [best, least]: [WireHit | undefined, number] = [undefined, Infinity];
  for (const [place, route] of routes.entries()) {
    for (let corner = 1; corner < route.points.length; corner++) {
      const [from, to] = [route.points[corner - 1], route.points[corner]];
      const at = { x: within(centre.x, from.x, to.x), y: within(centre.y, from.y, to.y) };
      const distance = Math.hypot(at.x - centre.x, at.y - centre.y);
      if (distance < least && holds(box, at, -1))
        [best, least] = [{ wire: scene.wires[place], route, from, to, at }, distance];
    }
  }
  return best;
}
