import { diag, extendedKalmanFilter, random } from "tickloom";
import type { RangeAnswer } from "./protocol";

const [WHEEL_RADIUS, TRACK] = [0.03, 0.3];
const START_ERROR = 0.1;
const [MOTION_NOISE, AT_REST] = [diag([5e-5, 5e-5, 4e-4]), diag([0, 0, 0])];
const RANGE_VARIANCE = 1e-3;
/** An answer that is over four deviations off is left out. */
const GATE = 16;
/** A PI loop never quite holds a wheel still. */
const REST_DISTANCE = 1e-5;

/** Estimates x, y and the heading from the wheels' angles and the distances to motes. */
export function locator(start: number[]) {
  const filter = extendedKalmanFilter({
    x: start.map((value) => value + random.normal(0, START_ERROR)),
    P: diag(start.map(() => START_ERROR * START_ERROR)),
  });
  let lastAngles = [0, 0];

  return {
    get pose() {
      const [x, y, heading] = filter.x;
      return { x, y, heading };
    },

    predict(angles: number[]) {
      const [left, right] = angles.map((angle, wheel) => WHEEL_RADIUS * (angle - lastAngles[wheel]));
      lastAngles = angles;
      const [rolled, turned] = [(left + right) / 2, (right - left) / TRACK];
      const course = filter.x[2] + turned / 2;
      const [dx, dy] = [rolled * Math.cos(course), rolled * Math.sin(course)];
      filter.predict(undefined, {
        f: ([x, y, heading]) => [x + dx, y + dy, heading + turned],
        F: () => [
          [1, 0, -dy],
          [0, 1, dx],
          [0, 0, 1],
        ],
        Q: Math.abs(left) + Math.abs(right) < REST_DISTANCE ? AT_REST : MOTION_NOISE,
      });
    },

    correct(answer: RangeAnswer) {
      const { x, P } = filter;
      const [dx, dy] = [x[0] - answer.x, x[1] - answer.y];
      const expected = Math.hypot(dx, dy);
      const { normalisedSquare } = filter.update(answer.distance, {
        h: () => expected,
        H: () => [dx / expected, dy / expected, 0],
        R: RANGE_VARIANCE,
      });
      if (normalisedSquare > GATE) Object.assign(filter, { x, P });
    },
  };
}

export type Pose = ReturnType<typeof locator>["pose"];
