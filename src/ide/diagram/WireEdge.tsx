import { BaseEdge, type ConnectionLineComponentProps, type Edge, type EdgeProps } from "@xyflow/react";
import { memo } from "react";
import { wireEnd } from "../../model/wire-ends";
import { type Point, roundedPath } from "../../shapes/geometry";
import { useIsWireLit } from "../debugger/diagram-marks";
import { useDocument } from "../document/store";
import { useBending } from "./bending";
import { hovering, useHover } from "./hover";
import { ahead, distanceBetween, EAST, headingBetween, NORTH, opposite, plainPath, SOUTH } from "./paths";
import { isSameProbe, useProbes } from "./probes";
import type { Route } from "./routing";
import type { SceneEnd } from "./scene";
import { SIDES } from "./sides";

const CORNER_RADIUS = 4;
const ARROW_LENGTH = 7;
const WIDTH_ROOM = 40;

export type WireData = {
  route: Route;
  from: SceneEnd;
  width: number;
  carriesEvents: boolean;
  isEvent: boolean;
  isBroken: boolean;
};
export type WireEdgeType = Edge<WireData, "wire">;

function arrowhead(tip: Point, heading: number): string {
  const base = ahead(tip, heading, -ARROW_LENGTH);
  return `M${[tip, ahead(base, (heading + 1) % 4, 4), ahead(base, (heading + 3) % 4, 4)].map(({ x, y }) => `${x} ${y}`).join("L")}z`;
}

/** Beside the wire's start, and on the other side if its first bend would cross the number. */
function widthPlace(points: readonly Point[]) {
  const [start, corner] = points;
  const leaves = headingBetween(start, corner);
  const turn = points.length > 2 && distanceBetween(start, corner) <= WIDTH_ROOM && headingBetween(corner, points[2]);
  const { x, y } = ahead(start, leaves, 10);
  if (leaves === NORTH || leaves === SOUTH)
    return turn === EAST ? ({ x: x - 5, y: y + 4, textAnchor: "end" } as const) : { x: x + 5, y: y + 4 };
  const level = turn === NORTH ? y + 13 : y - 5;
  return leaves === EAST ? { x: x - 4, y: level } : ({ x: x + 4, y: level, textAnchor: "end" } as const);
}

export const WireEdge = memo(function WireEdge({ id, data, source, target }: EdgeProps<WireEdgeType>) {
  const isLit = useIsWireLit(source, target);
  const isHovered = useHover(({ hover }) => hover !== undefined && hover.source.port === data?.from.port);
  const output = wireEnd(source, data?.from.port.name ?? "");
  const isPlotted = useProbes(({ probes }) =>
    probes.some((probe) => isSameProbe(probe, { ref: useDocument.getState().outline.ref, from: output })),
  );
  const { bent, startBending } = useBending(Number(id));
  if (!data) return null;

  const { route, from, width, carriesEvents, isEvent, isBroken } = data;
  const points = bent ?? route.points;
  const [start, end] = [points[0], points[points.length - 1]];
  const [leaves, enters] = [headingBetween(start, points[1]), headingBetween(points[points.length - 2], end)];
  const shaft = [...points.slice(0, -1), ahead(end, enters, 1 - ARROW_LENGTH)];
  const mark = ahead(start, leaves, 10);
  return (
    <g
      className={`wire ${width > 1 ? "vector" : ""} ${isEvent ? "event" : ""} ${isBroken ? "broken" : ""} ${isLit ? "is-lit" : ""} ${isHovered || bent ? "hovered" : ""}`}
      onPointerDown={(event) => startBending(event, route.points)}
      {...hovering(from, carriesEvents)}
    >
      <BaseEdge path={roundedPath(shaft, CORNER_RADIUS)} interactionWidth={10} />
      <path className="solid" d={arrowhead(end, enters)} />
      {route.branch && !bent && (
        <circle className="solid" cx={route.branch.x} cy={route.branch.y} r={width > 1 ? 4 : 3} />
      )}
      {isPlotted && <circle className="probe" cx={mark.x} cy={mark.y} r={4} />}
      {width > 1 && (!route.branch || bent) && (
        <text className="solid" {...widthPlace(points)}>
          {width}
        </text>
      )}
    </g>
  );
});

/** The wire that follows the pointer. */
export function DraftWire({
  fromX,
  fromY,
  toX,
  toY,
  fromPosition,
  toPosition,
  fromHandle,
}: ConnectionLineComponentProps) {
  const held = { point: { x: fromX, y: fromY }, side: SIDES.indexOf(fromPosition) };
  const loose = { point: { x: toX, y: toY }, side: SIDES.indexOf(toPosition) };
  const [output, input] = fromHandle.type === "source" ? [held, loose] : [loose, held];
  const points = plainPath({ from: output.point, to: input.point, leaves: output.side, enters: opposite(input.side) });
  return <path className="draft-wire" d={roundedPath(points, CORNER_RADIUS)} />;
}
