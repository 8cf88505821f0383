import { getViewportForBounds, type Rect, useReactFlow, useViewportStore, type Viewport } from "@xyflow/react";
import { useEffect, useEffectEvent, useRef } from "react";
import { useDocument } from "../document/store";
import { NAME_HEIGHT, type Point } from "./geometry";
import type { Route } from "./routing";
import type { Scene } from "./scene";

export const MIN_ZOOM = 0.1;
const LARGEST_FIT = 1.25;
/** Clear of the breadcrumbs above, and of the caption and the zoom buttons below. */
const PADDING = { x: "40px", top: "36px", bottom: "64px" } as const;

/** React Flow's own fit sees only the blocks, and would cut off their names and the feedback underneath. */
function boundsOf({ blocks }: Scene, routes: readonly Route[]): Rect {
  const points: Point[] = [
    ...blocks.flatMap((block) => [block, { x: block.x + block.width, y: block.y + block.height + NAME_HEIGHT }]),
    ...routes.flatMap((route) => route.points),
  ];
  const extreme = (pick: (a: number, b: number) => number, axis: keyof Point) =>
    points.reduce((best, point) => pick(best, point[axis]), points[0][axis]);
  const [x, y] = [extreme(Math.min, "x"), extreme(Math.min, "y")];
  return { x, y, width: extreme(Math.max, "x") - x, height: extreme(Math.max, "y") - y };
}

/** Fits each diagram as it comes into view, and on a resize unless the user has moved it. Returns the fitting function. */
export function useFitting(scene: Scene, routes: readonly Route[]): () => void {
  const { getViewport, setViewport, viewportInitialized } = useReactFlow();
  const width = useViewportStore((viewport) => viewport.width);
  const height = useViewportStore((viewport) => viewport.height);
  const place = useDocument(({ id, address }) => JSON.stringify([id, address]));
  const fitted = useRef<Viewport>(undefined);
  const isMeasured = viewportInitialized && width > 0;

  function fit(): void {
    const isEmpty = scene.blocks.length === 0;
    fitted.current = isEmpty
      ? undefined
      : getViewportForBounds(boundsOf(scene, routes), width, height, MIN_ZOOM, LARGEST_FIT, PADDING);
    void setViewport(fitted.current ?? { x: 0, y: 0, zoom: 1 });
  }

  const fitOnArrival = useEffectEvent(fit);
  useEffect(() => {
    if (isMeasured) fitOnArrival();
  }, [place, isMeasured]);

  const stayFitted = useEffectEvent(() => {
    const { x, y, zoom } = getViewport();
    if (x === fitted.current?.x && y === fitted.current.y && zoom === fitted.current.zoom) fit();
  });
  useEffect(() => stayFitted(), [width, height]);
  return fit;
}
