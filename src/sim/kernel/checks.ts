import { describeValue, didYouMean, quoteAll } from "../../text/wording";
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

export function aFiniteNumber(value: unknown, what: string): number {
  if (typeof value === "number" && Number.isFinite(value)) return value;
  throw wrongArgument(what, value, "a finite number");
}

export function positive(value: unknown, what: string): number {
  if (typeof value === "number" && value > 0 && value < Infinity) return value;
  throw wrongArgument(what, value, "a finite number above 0");
}

export function aWholeNumber(value: unknown, what: string, least: number, most = Infinity): number {
  if (typeof value === "number" && Number.isInteger(value) && value >= least && value <= most) return value;
  throw wrongArgument(
    what,
    value,
    `a whole number${most < Infinity ? ` from ${least} to ${most}` : `, ${least} or more`}`,
  );
}

/** A whole number, or `Infinity` for no limit. */
export function aLimit(value: unknown, what: string, least: number): number {
  return value === Infinity ? value : aWholeNumber(value, what, least);
}

export function oneOf<const Name extends string>(value: unknown, what: string, names: readonly Name[]): Name {
  const found = names.find((name) => name === value);
  if (found !== undefined) return found;
  throw new SimulationError({
    cause: `${what} is ${describeValue(value)}, which is none of ${quoteAll(names)}.`,
    cure: didYouMean(String(value), names) ?? "Use one of those.",
  });
}

/** The text of a warning: the run goes on. */
export function unknownParameter(owner: string, name: unknown, names: readonly string[]): string {
  const cure = didYouMean(String(name), names) ?? `There are ${quoteAll(names)}.`;
  return `There is no ${owner} parameter ${describeValue(name)}, so nothing is set. ${cure}`;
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
