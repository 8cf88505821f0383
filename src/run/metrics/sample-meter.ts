import type { Clock } from "../../sim/devs/clock";
import type { Ticks } from "../../sim/devs/time";
import { measurementFor, TIMED_MEASURES } from "./measures";
import type { Meter } from "./meter";
import type { Measuring } from "../../compile/metrics/plan";

/** Has a listener hear each value of a log or an event output. */
export type Subscribe = (listener: (value: unknown) => void) => void;

/** What a value counts as. A text has no number, and nor has a list unless an element is chosen. */
export function numberIn(value: unknown, element?: number): number | undefined {
  const isList = Array.isArray(value) || value instanceof Float64Array;
  const item: unknown = isList && element !== undefined ? value[element] : element ? undefined : value;
  return typeof item === "number" || typeof item === "boolean" ? Number(item) : undefined;
}

/** Measures the values of a log or an event output from `start` on. */
export function sampleMeter(
  clock: Clock,
  subscribe: Subscribe,
  start: Ticks,
  measuring: Measuring & { element: number | undefined },
): Meter {
  const measurement = measurementFor(measuring);
  const isTimed = TIMED_MEASURES.includes(measuring.measure);
  let count = 0;
  let held: number | undefined;
  let since = start;
  function holdUntil(time: Ticks): void {
    if (time <= since) return;
    if (held !== undefined) measurement.level(held, time - since);
    else measurement.wait?.(time - since);
    since = time;
  }
  subscribe((value) => {
    const number = numberIn(value, measuring.element);
    if (clock.now >= start) count++;
    if (number === undefined) return;
    if (isTimed) holdUntil(clock.now);
    else if (clock.now >= start) measurement.level(number, 1);
    held = number;
  });
  return (end) => {
    if (end < start) return NaN;
    if (measuring.measure === "count") return count;
    if (isTimed && held !== undefined) {
      holdUntil(end);
      measurement.level(held, 0);
    }
    return measurement.result();
  };
}
