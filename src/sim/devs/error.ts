import type { Ticks } from "./time";

interface Details {
  cause: string;
  cure?: string;
  /** The block at fault, if it is not the one whose transition is under way. */
  path?: readonly string[];
  /** When it happened, if that was before it was raised. */
  time?: Ticks;
}

/** A fault of the model that ends the run. The run adds the place and the time. */
export class SimulationError extends Error {
  readonly cure: string | undefined;
  readonly path: readonly string[] | undefined;
  readonly time: Ticks | undefined;

  constructor({ cause, cure, path, time }: Details) {
    super(cause);
    this.cure = cure;
    this.path = path;
    this.time = time;
  }
}
