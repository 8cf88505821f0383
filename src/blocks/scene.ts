import type { Disc, Segment } from "../sim/world/geometry";
import { Surroundings } from "../sim/world/surroundings";
import type { Link, Term } from "./terms";

export interface SceneBody {
  path: readonly string[];
  radius: number;
  /** x, y and the heading. */
  pose: Term[];
  /** 1 while it may not move that way. The world block fills them in. */
  blocked: [forwards: Link, backwards: Link];
}

/** All that is in a model's world, wherever its blocks stand. */
export interface Scene {
  segments: Segment[];
  discs: Disc[];
  /** In the order of the file. */
  bodies: SceneBody[];
}

/** What a block adds to the scene. A body's pose is its first output. */
export interface Scenery {
  segments?: Segment[];
  discs?: Disc[];
  bodyRadius?: number;
}

/** The scene as seen from a pose, and the terms to store in its `poses`. */
export function seenFrom(scene: Scene, pose: readonly Term[]): { around: Surroundings; terms: Term[] } {
  return {
    around: new Surroundings(
      scene,
      scene.bodies.map(({ radius }) => radius),
    ),
    terms: [...pose, ...scene.bodies.flatMap((body) => body.pose)],
  };
}
