import type { Ticks } from "./time";

export interface FaultDetails {
  cause: string;
  cure?: string;
  /** The block at fault, if it is not the one whose transition is under way. */
  path?: readonly string[];
  /** The paths of all the blocks in a loop that is at fault. */
  loop?: readonly (readonly string[])[];
  /** When it happened, if that was before it was raised. */
  time?: Ticks;
  /** An error made in the call that is at fault, if that has returned. Its stack gives the line. */
  origin?: Error;
}

/** A fault of the model that ends the run. The run adds the place and the time. */
export class SimulationError extends Error {
  readonly cure: string | undefined;
  readonly path: readonly string[] | undefined;
  readonly loop: FaultDetails["loop"];
  readonly time: Ticks | undefined;
  readonly origin: Error | undefined;

  constructor({ cause, cure, path, loop, time, origin }: FaultDetails) {
    super(cause);
    this.cure = cure;
    this.path = path;
    this.loop = loop;
    this.time = time;
    this.origin = origin;
  }
}
