import { FunctionHandle, type Returned, type Value } from "../../matlab/values";
import type { Kernel, SegmentFunction } from "../../sim/kernel/api";
import { type Parcel, toJson } from "./json";

/** What a TrueTime 1.5 kernel has to remember. */
export interface OldKernel {
  /** How many trigger channels are taken. */
  triggers: number;
  /** By task: the names of its user logs, in the order of their creation. */
  userLogs: Map<string, string[]>;
}

/** One kernel, as the MATLAB code that runs on it reaches it. */
export interface Bridge {
  readonly tt: Kernel;
  readonly arg: Value;
  readonly stations: readonly { number: number; node: number }[];
  /** Set once `ttInitKernel` has shown the code to be for TrueTime 1.5. */
  old: OldKernel | undefined;
  /** Set once a hook or a priority function gets views of tasks, which hold their data. */
  showsData: boolean;
  /** Calls a handle, or the function of this name, on this kernel. A missing file is an error at once. */
  callerOf(code: Value): FunctionHandle["call"];
  /** The same for a code function, `[exectime, data] = name(segment, data)`. */
  segmentsOf(code: Value): SegmentFunction<Parcel>;
}

export type Primitive = (bridge: Bridge, args: readonly Value[], wanted: number) => Returned;

/** A name or a number as a primitive takes it. Anything else is left for the primitive to refuse. */
export function plainArgument(value: Value | undefined): unknown {
  if (typeof value === "number" || value === undefined) return value;
  return value instanceof FunctionHandle ? value.call : toJson(value);
}

export function callPlainly({ tt }: Bridge, name: keyof Kernel, args: readonly Value[]): Returned {
  return (tt[name] as (...args: unknown[]) => number | string | undefined)(...args.map(plainArgument));
}
