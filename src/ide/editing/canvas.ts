import type { Box } from "../../model/grouping";
import type { Point } from "../../shapes/geometry";
import type { Route } from "../diagram/routing";
import type { Scene } from "../diagram/scene";

/** The diagram as it is on the screen, for commands, which are outside React. */
export interface Canvas {
  scene: Scene;
  routes: readonly Route[];
  toDiagram(onScreen: Point): Point;
  toScreen(inDiagram: Point): Point;
  pan(across: number, down: number): void;
}

/** Keeps what is revealed clear of the breadcrumbs and the zoom buttons. */
const MARGIN = 48;

/** `pointer` is on the screen, and undefined unless the mouse was used last, over the diagram but over no block. */
export const live: { canvas?: Canvas; pointer?: Point } = {};

/** The corners of the diagram on the screen, less what the library covers when it is a drawer. */
function screenCorners(): [Point, Point] {
  const [diagram, library] = [".diagram", ".palette"].map((part) =>
    document.querySelector(part)?.getBoundingClientRect(),
  );
  const { left = 0, top = 0, right = innerWidth, bottom = innerHeight } = diagram ?? {};
  return [
    { x: Math.max(left, library?.right ?? 0), y: top },
    { x: right, y: bottom },
  ];
}

export function toDiagram(point: Point): Point {
  return live.canvas?.toDiagram(point) ?? point;
}

export function visibleBox(): Box {
  const [from, to] = screenCorners().map(toDiagram);
  return { ...from, width: to.x - from.x, height: to.y - from.y };
}

/** Pans as little as it takes to bring the box into view. */
export function reveal({ x, y, width, height }: Box): void {
  const { canvas } = live;
  if (!canvas) return;
  const [low, high] = screenCorners();
  const [from, to] = [canvas.toScreen({ x, y }), canvas.toScreen({ x: x + width, y: y + height })];
  const [across, down] = (["x", "y"] as const).map((axis) => {
    if (from[axis] >= low[axis] && to[axis] <= high[axis]) return 0;
    return Math.max(low[axis] + MARGIN - from[axis], Math.min(0, high[axis] - MARGIN - to[axis]));
  });
  if (across !== 0 || down !== 0) canvas.pan(across, down);
}
