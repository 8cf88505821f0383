import { MoveHorizontal, ZoomIn, ZoomOut } from "lucide-react";
import { useIsOutOfDate, useRun } from "../run/store";
import { IconButton } from "../shell/IconButton";
import { fit, zoom } from "./view";

export function StaleNote() {
  return useIsOutOfDate() && <span className="stale warning">Out of date</span>;
}

export function TimelineTools() {
  const end = useRun(({ progress }) => progress?.stopTime);
  if (end === undefined) return null;
  return (
    <>
      <StaleNote />
      <IconButton label="Zoom out in time" shortcut="S, or Ctrl+wheel" icon={ZoomOut} onClick={() => zoom(4, end)} />
      <IconButton label="Zoom in in time" shortcut="W, or Ctrl+wheel" icon={ZoomIn} onClick={() => zoom(1 / 4, end)} />
      <IconButton label="Show all of the time" shortcut="F" icon={MoveHorizontal} onClick={fit} />
    </>
  );
}
