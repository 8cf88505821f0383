import { type PointerEvent, type RefObject, useEffect, useRef } from "react";
import { pixelOf, snappedTime } from "./pointing";
import { CLICK_PIXELS } from "./row-parts";
import { timeAt } from "./scales";
import type { Frame } from "./tracks";
import { measure, pan, useView, zoom } from "./view";

const ZOOM_PER_WHEEL_PIXEL = 1.004;

interface Press {
  x: number;
  time: number;
  /** A press on the tracks is a click until it has moved. */
  kind: "scrub" | "click" | "measure";
}

/** The handler of the timeline's pointer: a click sets the cursor, a drag scrubs on the ruler and measures below it. */
export function usePointer(frame: Frame): (event: PointerEvent) => void {
  const press = useRef<Press>(undefined);
  return (event) => {
    const { type, button, currentTarget, pointerId } = event;
    const target = event.target as Element;
    // Menus are elsewhere in the page, but React sends their events here.
    if (!currentTarget.contains(target)) return;
    const x = pixelOf(event);
    const isOverTime = x >= 0 && x <= frame.width;
    if (type === "pointerdown" && button === 0 && isOverTime) {
      currentTarget.setPointerCapture(pointerId);
      press.current = { x, time: snappedTime(x, frame), kind: target.closest(".ruler") ? "scrub" : "click" };
    }
    const held = currentTarget.hasPointerCapture(pointerId) ? press.current : undefined;
    const time = timeAt(frame.span, x, frame.width);
    if (!held) return useView.setState({ hover: isOverTime ? time : undefined });

    const hasMoved = Math.abs(x - held.x) > CLICK_PIXELS;
    if (held.kind === "click" && hasMoved) held.kind = "measure";
    if (held.kind === "measure") measure(held.time, snappedTime(x, frame));
    else if (held.kind === "click") {
      if (type === "pointerup") useView.setState({ cursor: held.time, hover: undefined, range: undefined });
    } else if (type !== "pointerup") {
      // Rounding must not take it outside the view, which would pan.
      const within = Math.min(Math.max(time, frame.span[0]), frame.span[1]);
      useView.setState({ cursor: type === "pointerdown" ? held.time : within, hover: undefined });
    }
  };
}

/** How far a turn of the wheel means to go along the time axis, in pixels. */
export function sidewaysOf({ deltaX, deltaY, shiftKey }: Pick<WheelEvent, "deltaX" | "deltaY" | "shiftKey">): number {
  return shiftKey ? deltaX + deltaY : Math.abs(deltaX) > Math.abs(deltaY) ? deltaX : 0;
}

/** React's own wheel listeners are passive, and so could not keep the browser from zooming the page. */
export function useWheel(root: RefObject<HTMLElement | null>, width: number, end: number): void {
  useEffect(() => {
    const element = root.current;
    function onWheel(event: WheelEvent): void {
      const sideways = sidewaysOf(event);
      if (event.ctrlKey || event.metaKey) zoom(Math.pow(ZOOM_PER_WHEEL_PIXEL, event.deltaY), end);
      else if (sideways !== 0) pan(sideways / width, end);
      else return;
      event.preventDefault();
    }
    element?.addEventListener("wheel", onWheel, { passive: false });
    return () => element?.removeEventListener("wheel", onWheel);
  }, [root, end, width]);
}
