import type { PointerEvent as ReactPointerEvent } from "react";
import { isSpaceHeld } from "./space-key";

/** A pointer that strays less than this many pixels has only clicked. */
const SLACK = 4;

interface DragHandlers {
  onMove: (event: PointerEvent) => void;
  onEnd: (isDropped: boolean) => void;
}

/** Follows a plain drag with the main button. The other buttons and keys belong to other gestures. */
export function followDrag(start: ReactPointerEvent, { onMove, onEnd }: DragHandlers): void {
  if (start.button !== 0 || start.ctrlKey || start.metaKey || isSpaceHeld()) return;
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };
  let hasMoved = false;
  function move(event: PointerEvent): void {
    hasMoved ||= Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) >= SLACK;
    if (hasMoved) onMove(event);
  }
  function end({ type }: PointerEvent): void {
    listening.abort();
    if (hasMoved) onEnd(type === "pointerup");
  }
  addEventListener("pointermove", move, options);
  addEventListener("pointerup", end, options);
  addEventListener("pointercancel", end, options);
}
