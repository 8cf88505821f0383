import type { Ticks } from "../../sim/devs/time";

/** Follows a run for one metric. Asked once, when the run has ended at `end`, it gives the value, or NaN for none. */
export type Meter = (end: Ticks) => number;
