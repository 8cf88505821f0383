import "./editing.css";
import { useReactFlow, ViewportPortal } from "@xyflow/react";
import { useEffect, useLayoutEffect } from "react";
import { type Point, roundedPath, snap } from "../../shapes/geometry";
import type { Route } from "../diagram/routing";
import type { Scene } from "../diagram/scene";
import { followOwnLibrary } from "../palette/own-library";
import { COMMANDS, reaches } from "../shell/commands";
import { live } from "./canvas";
import { onClipboardEvent } from "./clipboard";
import { followSelectionOrder } from "./connecting";
import { wireUnder } from "./dropping";
import { usePopup } from "./popups";
import { PortChooser } from "./PortChooser";
import { type Pull, usePull } from "./pulling";
import { QuickInsert } from "./QuickInsert";
import { RenameField } from "./RenameField";

function listenToClipboard(): () => void {
  const stop = new AbortController();
  const listener = (event: ClipboardEvent) =>
    reaches(COMMANDS.paste, document.activeElement ?? document.body) && onClipboardEvent(event);
  for (const type of ["cut", "copy", "paste"] as const)
    document.addEventListener(type, listener, { signal: stop.signal });
  return () => stop.abort();
}

function PullPreview({ pull, scene }: { pull: Pull; scene: Scene }) {
  const { start, end } = pull;
  if (pull.kind === "branch") {
    const { at, from, to } = pull.hit;
    const corner = from.y === to.y ? { x: at.x, y: end.y } : { x: end.x, y: at.y };
    return <path d={roundedPath([at, corner, end], 4)} />;
  }
  return scene.blocks
    .filter(({ id }) => pull.ids.has(id))
    .map(({ id, x, y, width, height }) => (
      <rect key={id} x={x + snap(end.x - start.x)} y={y + snap(end.y - start.y)} width={width} height={height} rx={4} />
    ));
}

interface Props {
  scene: Scene;
  routes: readonly Route[];
  dragged: ReadonlyMap<string, Point>;
}

/** The gestures that change a diagram's structure, with their previews and popups. It belongs inside React Flow. */
export function Editing({ scene, routes, dragged }: Props) {
  const flow = useReactFlow();
  const popup = usePopup((state) => state.popup);
  const pull = usePull();
  useEffect(() => listenToClipboard(), []);
  useEffect(() => followSelectionOrder(), []);
  useEffect(() => followOwnLibrary(), []);
  useLayoutEffect(() => {
    live.canvas = {
      scene,
      routes,
      toDiagram: (point) => flow.screenToFlowPosition(point, { snapToGrid: false }),
      toScreen: (point) => flow.flowToScreenPosition(point),
      pan(across, down) {
        const { x, y, zoom } = flow.getViewport();
        void flow.setViewport({ x: x + across, y: y + down, zoom });
      },
    };
  }, [scene, routes, flow]);

  const moved = dragged.size === 1 ? scene.blocks.find(({ id }) => dragged.has(id)) : undefined;
  const taker = moved && wireUnder(moved, dragged.get(moved.id));
  const renamed = popup?.kind === "rename" && scene.blocks.find(({ id }) => id === popup.id);
  return (
    <>
      {(pull ?? taker) && (
        <ViewportPortal>
          <svg className="edit-preview" aria-hidden>
            {pull && <PullPreview pull={pull} scene={scene} />}
            {taker && <path className="taker" d={roundedPath(taker.route.points, 4)} />}
          </svg>
        </ViewportPortal>
      )}
      {popup?.kind === "insert" && <QuickInsert at={popup.at} held={popup.held} />}
      {popup?.kind === "connect" && <PortChooser from={popup.from} to={popup.to} />}
      {renamed && <RenameField key={renamed.id} block={renamed} />}
    </>
  );
}
