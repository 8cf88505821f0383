import type { Clock } from "../devs/clock";
import type { Observers } from "../devs/observers";
import type { RandomStreams } from "../devs/random";
import type { Causes } from "./causes";
import type { Recorder } from "./recorder";
import type { SeriesInfo } from "./records";

/** What the models of one run share. */
export interface RunContext {
  readonly clock: Clock;
  readonly observers: Observers;
  readonly recorder: Recorder;
  readonly causes: Causes;
  readonly streams: RandomStreams;
  /** The innermost line of the user's code in an error's stack. */
  readonly locate: (error: Error) => SeriesInfo["origin"];
}

/** A user's file, which is not evaluated until its default export is asked for. */
export interface UserModule {
  readonly file: string;
  load(): (...args: unknown[]) => unknown;
}
