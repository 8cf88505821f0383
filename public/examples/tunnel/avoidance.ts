import type { Kernel } from "tickloom";
import { serveBus } from "./bus";
import { angleOfRay, IR_RANGE, RAYS } from "./sensors";

/** What the Mega128 advises. With `Lane` comes the lane's y. */
export const Advice = { Direct: 0, Lane: 1, Stop: 2, Reverse: 3, Park: 4 };

interface Point {
  x: number;
  y: number;
}

const MEMORY_TIME = 30;
/** Points further from the centre line are the walls. */
const HALF_WIDTH = 0.8;
const [BEHIND, AHEAD, CLEARANCE] = [0.3, 0.7, 0.33];
const LANES = Array.from({ length: 29 }, (_, index) => (index - 14) * 0.05);
const [BAR_DISTANCE, REVERSE_TIME] = [0.18, 3];
/** If something stands on the goal, the robot heads for it from this near, and parks this far from it. */
const [APPROACH, PARKING_GAP] = [1.1, 0.45];

const distance = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);

function advise(robot: Point, goal: Point, points: Point[]): number[] {
  const onGoal = points.filter((point) => distance(point, goal) < CLEARANCE);
  if (onGoal.length > 0 && distance(robot, goal) < APPROACH) {
    return [points.some((point) => distance(point, robot) < PARKING_GAP) ? Advice.Park : Advice.Direct, 0];
  }
  const near = points.filter(({ x }) => x >= robot.x - BEHIND && x <= robot.x + AHEAD);
  const isFree = (lane: number) => near.every(({ y }) => Math.abs(y - lane) >= CLEARANCE);
  if (isFree(goal.y)) return [Advice.Direct, 0];
  const [lane] = LANES.filter(isFree).sort((a, b) => Math.abs(a - robot.y) - Math.abs(b - robot.y));
  return lane === undefined ? [Advice.Stop, 0] : [Advice.Lane, lane];
}

// The Mega128: remembers where echoes have come from, and finds a lane past them.
export default function init(tt: Kernel) {
  tt.initKernel("prioFP");
  let advice = [Advice.Stop, 0];
  tt.createMailbox("scenes");
  serveBus(tt, {
    scene: (values) => void tt.tryPost("scenes", values),
    "lane?": () => advice,
  });

  tt.createTask("main", 0, Infinity, function* () {
    let points: (Point & { time: number })[] = [];
    let reverseEnd = 0;
    for (;;) {
      yield tt.fetch("scenes");
      const [x, y, heading, goalX, goalY, ...readings] = tt.retrieve("scenes") as number[];
      const time = tt.currentTime();
      const remember = (angle: number, range: number) => {
        const point = { x: x + range * Math.cos(heading + angle), y: y + range * Math.sin(heading + angle), time };
        if (Math.abs(point.y) < HALF_WIDTH) points.push(point);
      };

      points = points.filter((point) => time - point.time <= MEMORY_TIME);
      for (let ray = 0; ray < RAYS; ray++) if (readings[ray] < IR_RANGE) remember(angleOfRay(ray), readings[ray]);
      if (readings[RAYS] === 1) {
        remember(0, BAR_DISTANCE);
        reverseEnd = time + REVERSE_TIME;
      }
      yield 0.003;
      advice = time < reverseEnd ? [Advice.Reverse, 0] : advise({ x, y }, { x: goalX, y: goalY }, points);
    }
  });
}
