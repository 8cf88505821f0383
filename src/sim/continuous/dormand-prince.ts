import type { Seconds } from "../devs/time";

import { Method } from "./method";

/**
 * The embedded Runge–Kutta pair 5(4) of Dormand and Prince (1980), with Shampine's dense output of order 4 in the form
 * of Hairer, Nørsett and Wanner.
 */
export class DormandPrince extends Method {
  private endRate = this.vector();
  private readonly stages = Array.from({ length: 5 }, () => this.vector());
  private readonly trial = this.vector();

  attempt(t: Seconds, h: Seconds): void {
    const { derivatives, start: x, trial, end, errors, rate: k1, endRate: k7, stages } = this;
    const k2 = stages[0];
    const k3 = stages[1];
    const k4 = stages[2];
    const k5 = stages[3];
    const k6 = stages[4];
    const size = x.length;
    this.length = h;

    for (let i = 0; i < size; i++) trial[i] = x[i] + h * ((1 / 5) * k1[i]);
    derivatives(t + h * (1 / 5), trial, k2);
    for (let i = 0; i < size; i++) trial[i] = x[i] + h * ((3 / 40) * k1[i] + (9 / 40) * k2[i]);
    derivatives(t + h * (3 / 10), trial, k3);
    for (let i = 0; i < size; i++) trial[i] = x[i] + h * ((44 / 45) * k1[i] - (56 / 15) * k2[i] + (32 / 9) * k3[i]);
    derivatives(t + h * (4 / 5), trial, k4);
    for (let i = 0; i < size; i++) {
      trial[i] =
        x[i] + h * ((19372 / 6561) * k1[i] - (25360 / 2187) * k2[i] + (64448 / 6561) * k3[i] - (212 / 729) * k4[i]);
    }
    derivatives(t + h * (8 / 9), trial, k5);
    for (let i = 0; i < size; i++) {
      const slope = (9017 / 3168) * k1[i] - (355 / 33) * k2[i] + (46732 / 5247) * k3[i] + (49 / 176) * k4[i];
      trial[i] = x[i] + h * (slope - (5103 / 18656) * k5[i]);
    }
    derivatives(t + h, trial, k6);
    for (let i = 0; i < size; i++) {
      const slope = (35 / 384) * k1[i] + (500 / 1113) * k3[i] + (125 / 192) * k4[i] - (2187 / 6784) * k5[i];
      end[i] = x[i] + h * (slope + (11 / 84) * k6[i]);
    }
    derivatives(t + h, end, k7);
    for (let i = 0; i < size; i++) {
      const slope = (71 / 57600) * k1[i] - (71 / 16695) * k3[i] + (71 / 1920) * k4[i] - (17253 / 339200) * k5[i];
      errors[i] = Math.abs(h * (slope + (22 / 525) * k6[i] - (1 / 40) * k7[i]));
    }
  }

  interpolate(i: number, theta: number): number {
    const { length: h, rate: k1, endRate: k7, stages } = this;
    const change = this.end[i] - this.start[i];
    const second = h * k1[i] - change;
    const third = change - h * k7[i] - second;
    const fourth =
      h *
      ((-12715105075 / 11282082432) * k1[i] +
        (87487479700 / 32700410799) * stages[1][i] -
        (10690763975 / 1880347072) * stages[2][i] +
        (701980252875 / 199316789632) * stages[3][i] -
        (1453857185 / 822651844) * stages[4][i] +
        (69997945 / 29380423) * k7[i]);
    const rest = 1 - theta;
    return this.start[i] + theta * (change + rest * (second + theta * (third + rest * fourth)));
  }

  /** The exponent is 3/16 where theory has 1/5. */
  idealFactor(error: number): number {
    const eighthRoot = Math.sqrt(Math.sqrt(Math.sqrt(error)));
    return 1 / (eighthRoot * Math.sqrt(eighthRoot));
  }

  /** The last two stages are at one time, so their difference shows the fastest mode (Hairer and Wanner, IV.2). */
  stiffness(): number {
    const { end, trial, endRate } = this;
    const sixth = this.stages[4];
    let rates = 0;
    let states = 0;
    for (let i = 0; i < end.length; i++) {
      rates += (endRate[i] - sixth[i]) * (endRate[i] - sixth[i]);
      states += (end[i] - trial[i]) * (end[i] - trial[i]);
    }
    return states > 0 ? this.length * Math.sqrt(rates / states) : 0;
  }

  /** The last stage is the next step's first. */
  advance(): void {
    const { start, rate } = this;
    this.start = this.end;
    this.end = start;
    this.rate = this.endRate;
    this.endRate = rate;
  }
}
