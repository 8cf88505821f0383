import type { Disc, Shapes } from "./geometry";

/** The fixed shapes and the bodies, at the places that were last stored. */
export class Surroundings {
  /** x, y and the heading of a sensor, and then of each body. */
  readonly poses: Float64Array;
  private readonly bodies: Disc[];
  private readonly all: Shapes;

  constructor(fixed: Shapes, radii: readonly number[]) {
    this.poses = new Float64Array(3 + 3 * radii.length);
    this.bodies = radii.map((radius) => ({ x: 0, y: 0, radius }));
    this.all = { segments: fixed.segments, discs: [...fixed.discs, ...this.bodies] };
  }

  shapes(): Shapes {
    const { bodies, poses } = this;
    for (let index = 0; index < bodies.length; index++) {
      bodies[index].x = poses[3 + 3 * index];
      bodies[index].y = poses[4 + 3 * index];
    }
    return this.all;
  }

  /** As of the last call of `shapes`. */
  body(index: number): Disc & { heading: number } {
    const { x, y, radius } = this.bodies[index];
    return { x, y, radius, heading: this.poses[5 + 3 * index] };
  }
}
