import { describeValue } from "../../text/wording";
import { SimulationError } from "../devs/error";
import { NEVER, type Seconds, type Ticks } from "../devs/time";
import type { Process } from "./api";
import type { Governor } from "./equations";

function largestError(errors: Float64Array): number {
  let largest = 0;
  for (const error of errors) largest = Math.max(largest, error);
  return largest;
}

/** A process as its solver sees it: its derivatives, and how closely to follow them. */
export class ProcessEquations implements Governor {
  isIntegrating = false;
  shortestStep: Ticks = 1;
  longestStep: Ticks = NEVER;
  until: Ticks = NEVER;
  errorLimit = { isRelative: true, limit: 0 };
  derivatives: Process["derivatives"] | undefined;
  norm: Process["errorNorm"] = largestError;
  /** Whether user code is running at a trial time, and not at the clock's. */
  isOnTrial = false;
  /** Called before an error of that code passes through the solver, which would otherwise get the blame. */
  takeBlame = (): void => {};

  /** The states and then the inputs, at which the next evaluation is. */
  readonly point: Float64Array;
  readonly x: Float64Array;
  readonly inputs: Float64Array;
  private readonly rate: Float64Array;

  constructor(states: number, inputs: number) {
    this.point = new Float64Array(states + inputs);
    this.x = this.point.subarray(0, states);
    this.inputs = this.point.subarray(states);
    this.rate = new Float64Array(states);
  }

  readonly rates = (t: Seconds): Float64Array => {
    const { rate } = this;
    for (let index = 0; index < rate.length; index++) rate[index] = 0;
    if (!this.isIntegrating) return rate;
    this.isOnTrial = true;
    try {
      const result: unknown = this.derivatives?.(t, this.x, rate, this.inputs);
      if (Array.isArray(result)) {
        throw new SimulationError({
          cause: "derivatives returns a list, which is not used.",
          cure: "Fill in its third argument: rate[0] = …",
        });
      }
    } catch (error) {
      this.takeBlame();
      throw error;
    }
    this.isOnTrial = false;
    return rate;
  };

  errorNorm(errors: Float64Array): number {
    try {
      const norm: unknown = this.norm(errors);
      if (typeof norm === "number" && norm >= 0) return norm;
      throw new SimulationError({
        cause: `errorNorm returns ${describeValue(norm)}.`,
        cure: "Return a number, 0 or more.",
      });
    } catch (error) {
      this.takeBlame();
      throw error;
    }
  }
}
