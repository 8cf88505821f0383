import type { Replay } from "../../run/world/replay";
import { type Camera, fitted, include, noBounds, type Size } from "./camera";
import type { Stage } from "./pen";
import { playingSpeed, shownTime } from "./playing";
import { useWorld } from "./store";

/** In real seconds: how long a frame or a ping stays in sight. */
const LINGER = 0.5;

/** All the world, and wherever anything has been. */
function wholeOf(replay: Replay, size: Size): Camera {
  const { walls, things } = replay.layout;
  const bounds = noBounds();
  for (const point of walls.flat()) include(bounds, point);
  for (const thing of things) {
    if (thing.hasStart) include(bounds, thing.start, thing.radius);
    for (const corner of replay.rangeOf(thing)) include(bounds, corner, thing.radius);
  }
  // Without walls there is no edge, and reach and room to drag in are worth the space.
  return fitted(bounds, size, walls.length > 0 ? 1 : 0.8);
}

export function cameraOf(replay: Replay, size: Size): Camera {
  const { camera = wholeOf(replay, size), followed } = useWorld.getState();
  const thing = replay.layout.things.find(({ key }) => key === followed);
  const { x, y } = (thing && replay.poseOf(thing, shownTime())) ?? camera;
  return { x, y, scale: camera.scale };
}

/** What is to be drawn now. */
export function stageOf(replay: Replay, size: Size, dooms: Stage["dooms"]): Stage {
  const { hidden, pointed, carried } = useWorld.getState();
  const moment = replay.at(shownTime(), LINGER * playingSpeed());
  for (const [{ key }, presence] of carried?.layout === replay.layout ? moment.things : [])
    if (key === carried?.key) Object.assign(presence, carried.to);
  return { replay, moment, camera: cameraOf(replay, size), size, hidden, pointed, dooms };
}
