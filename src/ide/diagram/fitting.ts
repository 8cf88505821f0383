import { getViewportForBounds, useReactFlow, useViewportStore, type Viewport } from "@xyflow/react";
import { useEffect, useEffectEvent, useRef } from "react";
import type { Note } from "../../model/document";
import { type Box, boxAround, noteBox } from "../../shapes/geometry";
import { useDocument } from "../document/store";
import type { Route } from "./routing";
import { nameBox, type Scene } from "./scene";
import { listenForSpaceTaps } from "./space-key";

export const MIN_ZOOM = 0.1;
const LARGEST_FIT = 1.25;
/** Clear of the breadcrumbs above, and of the caption and the zoom buttons below. */
const PADDING = { x: "40px", top: "36px", bottom: "64px" } as const;

const fitRequests = new EventTarget();

/** For commands, which are outside React. */
export function fitDiagram(): void {
  fitRequests.dispatchEvent(new Event("fit"));
}

/** React Flow's own fit sees only the blocks, and would cut off their names and the feedback underneath. */
function boundsOf({ blocks }: Scene, routes: readonly Route[], notes: readonly Note[]): Box {
  return boxAround([
    ...blocks,
    ...blocks.map(nameBox),
    ...routes.flatMap(({ points }) => points),
    ...notes.map(noteBox),
  ]);
}

/** Fits each diagram as it comes into view, and on a resize unless the user has moved it. */
export function useFitting(scene: Scene, routes: readonly Route[]): void {
  const { getViewport, setViewport, viewportInitialized } = useReactFlow();
  const width = useViewportStore((viewport) => viewport.width);
  const height = useViewportStore((viewport) => viewport.height);
  const place = useDocument(({ id, address }) => JSON.stringify([id, address]));
  const fitted = useRef<Viewport>(undefined);
  const isMeasured = viewportInitialized && width > 0;

  function fit(): void {
    const { notes = [] } = useDocument.getState().outline.diagram;
    const isEmpty = scene.blocks.length + notes.length === 0;
    fitted.current = isEmpty
      ? undefined
      : getViewportForBounds(boundsOf(scene, routes, notes), width, height, MIN_ZOOM, LARGEST_FIT, PADDING);
    void setViewport(fitted.current ?? { x: 0, y: 0, zoom: 1 });
  }

  const fitNow = useEffectEvent(fit);
  useEffect(() => {
    if (isMeasured) fitNow();
  }, [place, isMeasured]);

  useEffect(() => {
    const onRequest = () => fitNow();
    fitRequests.addEventListener("fit", onRequest);
    return () => fitRequests.removeEventListener("fit", onRequest);
  }, []);
  useEffect(() => listenForSpaceTaps(fitDiagram), []);

  const stayFitted = useEffectEvent(() => {
    const { x, y, zoom } = getViewport();
    if (x === fitted.current?.x && y === fitted.current.y && zoom === fitted.current.zoom) fit();
  });
  useEffect(() => stayFitted(), [width, height]);
}
