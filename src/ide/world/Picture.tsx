import { Maximize, Minus, Plus } from "lucide-react";
import { type KeyboardEvent, type PointerEvent, useEffect, useEffectEvent, useId, useRef, useState } from "react";
import { describeMoment } from "../../run/world/description";
import type { Layout, Point, Thing } from "../../run/world/layout";
import type { Replay } from "../../run/world/replay";
import { IconButton } from "../shell/IconButton";
import { useSize } from "../traces/hooks";
import { chooseBlock, useSelectedBlocks } from "../traces/selection";
import { type Camera, panned, toScreen, zoomed } from "./camera";
import { drawWorld } from "./draw";
import { ARROWS, Handle } from "./Handle";
import { layerOfThing } from "./layers";
import { pixelsOf, type Stage } from "./pen";
import { cursorTime, stopPlaying, togglePlaying } from "./playing";
import { cameraOf, stageOf } from "./staging";
import { useWorld } from "./store";
import { type Opened, ThingMenu } from "./ThingMenu";
import { useFrames } from "./use-frames";

const ZOOM_STEP = 1.4;
const ZOOM_PER_WHEEL_PIXEL = 1.002;
const PAN_PIXELS = 40;
const LEAST_TARGET_PIXELS = 12;

/** There is one for each of the layout's things, in their order. */
function placeHandles(handles: HTMLCollection, { replay, moment, camera, size, hidden }: Stage): void {
  replay.layout.things.forEach((thing, index) => {
    const [{ style }, presence] = [handles[index] as HTMLElement, moment.things.get(thing)];
    style.display = presence && !hidden.has(layerOfThing(thing, presence.isDead)) ? "block" : "none";
    if (!presence) return;
    const [{ x, y }, radius] = [
      toScreen(camera, size, presence),
      Math.max(pixelsOf(thing, camera) + 2, LEAST_TARGET_PIXELS),
    ];
    style.translate = `${(x - radius).toFixed(1)}px ${(y - radius).toFixed(1)}px`;
    style.width = style.height = `${2 * radius}px`;
  });
}

export function Picture({ replay, present, dooms }: { replay: Replay; present: Layout; dooms: Stage["dooms"] }) {
  const root = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const handles = useRef<HTMLDivElement>(null);
  const description = useRef<HTMLParagraphElement>(null);
  const grip = useRef<{ x: number; y: number; camera: Camera }>(undefined);
  const placedAt = useRef(0);
  const descriptionId = useId();
  const size = useSize(root);
  const selected = useSelectedBlocks();
  const [opened, setOpened] = useState<Opened>();
  const camera = () => cameraOf(replay, size);
  const look = (next: Camera | undefined) => useWorld.setState({ camera: next, followed: undefined });
  const zoom = (factor: number, about?: Point) => useWorld.setState({ camera: zoomed(camera(), factor, about) });

  useFrames((token) => {
    if (!canvas.current || !handles.current || !description.current || size.width === 0) return;
    const stage = stageOf(replay, size, dooms);
    drawWorld(canvas.current, stage, token);
    // While it plays, the buttons keep pace with the cursor, and the text waits for a moment that can be read.
    const isPlaying = useWorld.getState().playhead !== undefined;
    if (!isPlaying || placedAt.current !== cursorTime()) placeHandles(handles.current.children, stage);
    placedAt.current = cursorTime();
    if (!isPlaying) description.current.textContent = describeMoment(replay.layout, stage.moment);
  });

  const onWheel = useEffectEvent((event: WheelEvent, { left, top }: DOMRect) => {
    event.preventDefault();
    const about = { x: event.clientX - left - size.width / 2, y: event.clientY - top - size.height / 2 };
    // A pinch comes as a wheel with Ctrl, in small steps.
    const turn = event.deltaY * (event.ctrlKey ? 4 : 1);
    if (Math.abs(event.deltaX) > Math.abs(event.deltaY)) look(panned(camera(), -event.deltaX, 0));
    else zoom(ZOOM_PER_WHEEL_PIXEL ** -turn, about);
  });
  // React's own wheel listeners are passive, and so could not keep the browser from zooming the page.
  useEffect(() => {
    const element = root.current;
    const listener = (event: WheelEvent) => element && onWheel(event, element.getBoundingClientRect());
    element?.addEventListener("wheel", listener, { passive: false });
    return () => element?.removeEventListener("wheel", listener);
  }, []);

  function onPointer({ type, clientX: x, clientY: y, currentTarget, pointerId }: PointerEvent): void {
    if (type === "pointerdown") {
      currentTarget.setPointerCapture(pointerId);
      grip.current = { x, y, camera: camera() };
    } else if (grip.current && currentTarget.hasPointerCapture(pointerId))
      look(panned(grip.current.camera, x - grip.current.x, y - grip.current.y));
  }

  function onKeyDown(event: KeyboardEvent): void {
    const arrow = ARROWS[event.key];
    const actions: Partial<Record<string, () => void>> = {
      " ": togglePlaying,
      "+": () => zoom(ZOOM_STEP),
      "=": () => zoom(ZOOM_STEP),
      "-": () => zoom(1 / ZOOM_STEP),
      f: () => look(undefined),
    };
    const action = arrow
      ? () => look(panned(camera(), -PAN_PIXELS * arrow[0], -PAN_PIXELS * arrow[1]))
      : actions[event.key.toLowerCase()];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  }

  function open(thing: Thing, button: HTMLElement): void {
    stopPlaying();
    chooseBlock((thing.blocks.at(0) ?? thing.placer).path);
    const { things, time } = stageOf(replay, size, dooms).moment;
    const at = things.get(thing);
    if (at) setOpened({ thing, at, isDead: at.isDead, moves: replay.trailOf(thing).length > 1, time, button });
  }

  return (
    <>
      <div className="picture" ref={root}>
        <canvas
          ref={canvas}
          role="img"
          tabIndex={0}
          aria-label="The world from above. Space plays, the arrows pan, plus and minus zoom, and F fits."
          aria-describedby={descriptionId}
          onPointerDown={onPointer}
          onPointerMove={onPointer}
          onKeyDown={onKeyDown}
        />
        <p id={descriptionId} ref={description} className="unseen" />
        <div
          ref={handles}
          role="group"
          aria-label="Things in the world. The arrows move one, and Enter opens its menu."
        >
          {replay.layout.things.map((thing) => (
            <Handle
              key={thing.key}
              thing={thing}
              present={present}
              camera={camera}
              isSelected={[thing.placer, ...thing.blocks].some(({ path }) => selected.has(path))}
              onOpen={(button) => open(thing, button)}
            />
          ))}
        </div>
      </div>
      <div className="world-zoom">
        <IconButton label="Zoom out of the world" icon={Minus} onClick={() => zoom(1 / ZOOM_STEP)} />
        <IconButton label="Zoom into the world" icon={Plus} onClick={() => zoom(ZOOM_STEP)} />
        <IconButton label="Fit the world" icon={Maximize} onClick={() => look(undefined)} />
      </div>
      {opened && <ThingMenu opened={opened} onClose={() => setOpened(undefined)} />}
    </>
  );
}
