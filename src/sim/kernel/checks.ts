import { describeValue } from "../../text/wording";
import { SimulationError } from "../devs/error";
import type { Seconds } from "../devs/time";
import type { UserCode } from "./activity";

// Users' code is not type-checked before it runs, so every primitive checks what it is given.

export function wrongArgument(what: string, value: unknown, wanted: string): SimulationError {
  return new SimulationError({ cause: `${what} is ${describeValue(value)}.`, cure: `It must be ${wanted}.` });
}

export function aNumber(value: unknown, what: string): number {
  if (typeof value === "number" && !Number.isNaN(value)) return value;
  throw wrongArgument(what, value, "a number");
}

export function nonNegative(value: unknown, what: string): number {
  if (typeof value === "number" && value >= 0) return value;
  throw wrongArgument(what, value, "a number, 0 or more");
}

export function aPeriod(value: unknown, what: string): Seconds {
  if (typeof value === "number" && value >= 1e-12) return value;
  throw wrongArgument(what, value, "a time above 0, and at least a picosecond");
}

export function someCode(value: unknown, what: string): UserCode {
  if (typeof value === "function") return value as UserCode;
  throw wrongArgument(what, value, "a function or a function*");
}

/** The index, from 0, of a port that code names by its number, from 1. */
export function aChannel(value: unknown, count: number, port: "input" | "output" | "trigger"): number {
  if (typeof value === "number" && Number.isInteger(value) && value >= 1 && value <= count) return value - 1;
  throw new SimulationError({
    cause: `The code uses ${port} ${describeValue(value)}, but the kernel has ${count === 0 ? "none" : count}.`,
    cure: `Count from 1, and set the block's "${port}s" to as many as the code needs.`,
  });
}
