import { useReactFlow } from "@xyflow/react";
import { useEffect, useEffectEvent } from "react";
import { canvas } from "./canvas";
import type { Point } from "./geometry";
import { listenForSpaceTaps } from "./space-key";

/** Offers the diagram's view to commands, and to the Space key. */
export function useCanvas(onFit: () => void): void {
  const { screenToFlowPosition } = useReactFlow();
  const fit = useEffectEvent(onFit);
  useEffect(() => {
    let pointer: Point | undefined;
    const track = ({ target, clientX: x, clientY: y }: PointerEvent) =>
      (pointer = target instanceof Element && target.matches(".diagram .react-flow__pane") ? { x, y } : undefined);
    function placeForNew(): Point {
      const { x, y, width, height } = document.querySelector(".diagram")?.getBoundingClientRect() ?? new DOMRect();
      return screenToFlowPosition(pointer ?? { x: x + width / 2, y: y + height / 2 });
    }
    canvas.current = { fit: () => fit(), placeForNew };
    addEventListener("pointermove", track);
    const stopListening = listenForSpaceTaps(() => fit());
    return () => {
      canvas.current = undefined;
      removeEventListener("pointermove", track);
      stopListening();
    };
  }, [screenToFlowPosition]);
}
