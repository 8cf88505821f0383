import type { Clock } from "../devs/clock";
import type { Observers } from "../devs/observers";
import type { RandomStreams } from "../devs/random";
import type { Ticks } from "../devs/time";
import type { Causes } from "./causes";
import type { LineTracker } from "./lines";
import type { Recorder } from "./recorder";
import type { SeriesInfo } from "./records";

/** What the models of one run share. */
export interface RunContext {
  readonly clock: Clock;
  readonly observers: Observers;
  readonly recorder: Recorder;
  readonly causes: Causes;
  readonly streams: RandomStreams;
  /** Only in a run that is being debugged. Models then keep more for `inspect`. */
  readonly lines: LineTracker | undefined;
  /** Ends the run successfully, once the present instant has settled. */
  readonly stop: (reason?: unknown) => void;
  /** The innermost line of the user's code in an error's stack. */
  readonly locate: (error: Error) => SeriesInfo["origin"];
}

/** A user's file, which is not evaluated until its default export is asked for. */
export interface UserModule {
  readonly file: string;
  /** MATLAB code takes messages as they were sent, sealed or not. */
  readonly isMatlab?: boolean;
  /** In these two roles, MATLAB code has TrueTime's arguments and not those of its TypeScript twin. */
  load(role?: "init" | "pathLoss"): (...args: unknown[]) => unknown;
}

/** From the inports' values to the outports'. It then advances its state. */
export type BlockSystemStep = (inputs: readonly number[], now: Ticks) => number[];

/** A discrete-time diagram that code steps. */
export interface BlockSystem {
  readonly inputCount: number;
  readonly outputCount: number;
  /** A copy in its initial state. */
  instantiate(): BlockSystemStep;
}
