import { useReactFlow } from "@xyflow/react";
import { type PointerEvent, useState } from "react";
import { setCorners } from "../../model/arranging";
import type { Position } from "../../model/document";
import { type Point, snap } from "../../shapes/geometry";
import { applyEdit, useDocument } from "../document/store";
import { followDrag } from "./dragging";
import { nearestSegment, withSegmentAt } from "./paths";

/** A plain drag on a wire moves the segment under the pointer. `bent` is the wire's path while that lasts. */
export function useBending(index: number) {
  const { screenToFlowPosition } = useReactFlow();
  const [bent, setBent] = useState<Point[]>();

  function startBending(event: PointerEvent, points: Point[]): void {
    const pointer = ({ clientX: x, clientY: y }: Pick<MouseEvent, "clientX" | "clientY">) =>
      screenToFlowPosition({ x, y }, { snapToGrid: false });
    const segment = nearestSegment(points, pointer(event));
    let path = points;
    followDrag(event, {
      onMove(move) {
        const { x, y } = pointer(move);
        setBent((path = withSegmentAt(points, segment, { x: snap(x), y: snap(y) }) ?? path));
      },
      onEnd(isDropped) {
        setBent(undefined);
        if (!isDropped || JSON.stringify(path) === JSON.stringify(points)) return;
        const corners = path.slice(1, -1).map(({ x, y }): Position => [x, y]);
        applyEdit(setCorners(useDocument.getState().outline.ref, index, corners), { isCosmetic: true });
      },
    });
  }
  return { bent, startBending };
}
