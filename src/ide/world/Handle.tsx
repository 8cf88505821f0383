import { type KeyboardEvent, type PointerEvent, useRef } from "react";
import type { Layout, Point, Thing } from "../../run/world/layout";
import { type Camera, shifted } from "./camera";
import { moveThing } from "./moving";
import { stopPlaying } from "./playing";
import { useWorld } from "./store";

const LEAST_DRAG_PIXELS = 4;
const NUDGE_PIXELS = 5;

export const ARROWS: Partial<Record<string, [across: number, down: number]>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

interface Props {
  thing: Thing;
  /** The model as it now stands, which may be newer than the run that `thing` is from. */
  present: Layout;
  camera: () => Camera;
  isSelected: boolean;
  onOpen: (button: HTMLElement) => void;
}

/** An unseen button over a thing in the picture, which gives it the pointer, the keyboard and a name. */
export function Handle({ thing, present, camera, isSelected, onOpen }: Props) {
  const press = useRef<{ x: number; y: number; isDrag: boolean }>(undefined);
  const { key } = thing;
  const movable = present.things.find((other) => other.key === key && other.anchors.length > 0);

  /** It is the start that moves, so the picture turns to that. The view stays, or it would slide from under the hand. */
  function carry(from: Point, across: number, down: number): Point {
    const [still, to] = [camera(), shifted(camera(), from, across, down)];
    stopPlaying();
    useWorld.setState({ isArranging: true, camera: still, followed: undefined, carried: { key, to, layout: present } });
    return to;
  }

  function onPointer(event: PointerEvent): void {
    const { type, clientX: x, clientY: y, currentTarget, pointerId } = event;
    if (type === "pointerdown" && event.button === 0) {
      event.stopPropagation();
      currentTarget.setPointerCapture(pointerId);
      press.current = { x, y, isDrag: false };
    }
    if (!press.current || !movable || !currentTarget.hasPointerCapture(pointerId)) return;
    const [across, down] = [x - press.current.x, y - press.current.y];
    if (!(press.current.isDrag ||= Math.hypot(across, down) >= LEAST_DRAG_PIXELS)) return;
    const to = carry(movable.start, across, down);
    if (type === "pointerup") moveThing(movable, to);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const arrow = ARROWS[event.key];
    if (!arrow || !movable) return;
    event.preventDefault();
    const { carried } = useWorld.getState();
    const from = carried?.key === key && carried.layout === present ? carried.to : movable.start;
    const step = NUDGE_PIXELS * (event.shiftKey ? 5 : 1);
    moveThing(movable, carry(from, step * arrow[0], step * arrow[1]), `nudging ${key} in the world`);
  }

  const point = () => useWorld.setState({ pointed: key });
  const leave = () => useWorld.setState({ pointed: undefined });
  return (
    <button
      className={`handle ${movable ? "movable" : ""}`}
      aria-label={thing.number === undefined ? thing.name : `${thing.name}, node ${thing.number}`}
      aria-current={isSelected || undefined}
      aria-haspopup="menu"
      onPointerDown={onPointer}
      onPointerMove={onPointer}
      onPointerUp={onPointer}
      onPointerCancel={() => useWorld.setState({ carried: undefined })}
      onPointerEnter={point}
      onPointerLeave={leave}
      onFocus={({ target }) => target.matches(":focus-visible") && point()}
      onBlur={leave}
      onKeyDown={onKeyDown}
      onClick={({ currentTarget, detail }) => (detail === 0 || !press.current?.isDrag) && onOpen(currentTarget)}
    />
  );
}
