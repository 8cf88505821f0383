import { BaseEdge, type ConnectionLineComponentProps, type Edge, type EdgeProps, Position } from "@xyflow/react";
import { memo } from "react";
import { useIsWireLit } from "../debugger/diagram-marks";
import { roundedPath } from "./geometry";
import { plainRoute, type Route } from "./routing";

const CORNER_RADIUS = 4;
const ARROW_LENGTH = 7;

export type WireData = { route: Route; width: number; isEvent: boolean; isBroken: boolean };
export type WireEdgeType = Edge<WireData, "wire">;

export const WireEdge = memo(function WireEdge({ data, source, target }: EdgeProps<WireEdgeType>) {
  const isLit = useIsWireLit(source, target);
  if (!data) return null;
  const { route, width, isEvent, isBroken } = data;
  const [start, end] = [route.points[0], route.points[route.points.length - 1]];
  const shaft = [...route.points.slice(0, -1), { x: end.x - ARROW_LENGTH + 1, y: end.y }];
  return (
    <g
      className={`wire ${width > 1 ? "vector" : ""} ${isEvent ? "event" : ""} ${isBroken ? "broken" : ""} ${isLit ? "is-lit" : ""}`}
    >
      <BaseEdge path={roundedPath(shaft, CORNER_RADIUS)} interactionWidth={10} />
      <path className="solid" d={`M${end.x} ${end.y}l${-ARROW_LENGTH} -4v8z`} />
      {route.branch && <circle className="solid" cx={route.branch.x} cy={route.branch.y} r={width > 1 ? 4 : 3} />}
      {width > 1 && (
        <text className="solid" x={start.x + 6} y={start.y - 5}>
          {width}
        </text>
      )}
    </g>
  );
});

/** The wire that follows the pointer. */
export function DraftWire({ fromX, fromY, toX, toY, fromPosition }: ConnectionLineComponentProps) {
  const [held, loose] = [
    { x: fromX, y: fromY },
    { x: toX, y: toY },
  ];
  const { points } = fromPosition === Position.Right ? plainRoute(held, loose) : plainRoute(loose, held);
  return <path className="draft-wire" d={roundedPath(points, CORNER_RADIUS)} />;
}
