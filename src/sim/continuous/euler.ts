import type { Seconds } from "../devs/time";
import { Method } from "./method";

/**
 * One step along the tangent, whose whole change counts as its error. It evaluates nothing ahead, so it can reach the
 * edge of where the derivatives are defined, as when a tank that drains by a square root runs empty.
 */
export class Euler extends Method {
  private length: Seconds = 0;

  attempt(_t: Seconds, h: Seconds): void {
    this.length = h;
    this.rate.forEach((rate, i) => {
      this.end[i] = this.start[i] + h * rate;
      this.errors[i] = Math.abs(h * rate);
    });
  }

  interpolate(i: number, theta: number): number {
    return this.start[i] + theta * this.length * this.rate[i];
  }

  advance(t: Seconds): void {
    this.start.set(this.end);
    this.evaluateRate(t);
  }

  idealFactor(error: number): number {
    return 1 / error;
  }

  stiffness(): number {
    return 0;
  }
}
