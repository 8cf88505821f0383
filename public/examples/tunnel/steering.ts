import { Advice } from "./avoidance";
import type { Pose } from "./localisation";

/** Of the outer wheel, in rad/s. */
const [CREEPING, ON_LANE, FULL] = [1.3, 2.2, 3];
const DEGREE = Math.PI / 180;

/** The speeds of the left and the right wheel. */
export function steer({ x, y, heading }: Pose, goal: { x: number; y: number }, [advice, lane]: number[]): number[] {
  if (advice === Advice.Stop || advice === Advice.Park) return [0, 0];
  if (advice === Advice.Reverse) return [-CREEPING, -CREEPING];

  const isDirect = advice === Advice.Direct;
  const bearing = isDirect ? Math.atan2(goal.y - y, Math.min(goal.x - x, 1)) : Math.atan2(lane - y, 0.3);
  const error = Math.atan2(Math.sin(bearing - heading), Math.cos(bearing - heading));
  const outer = Math.hypot(goal.x - x, goal.y - y) < 0.3 ? CREEPING : isDirect ? FULL : ON_LANE;
  const inner = outer * (Math.abs(error) < 8 * DEGREE ? 1 : Math.abs(error) < 45 * DEGREE ? 0.4 : -0.4);
  return error > 0 ? [inner, outer] : [outer, inner];
}
