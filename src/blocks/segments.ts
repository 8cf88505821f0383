// Signals that are given by points in time.
import { Cadence, NEVER, tickAfter, toSeconds, toTicks } from "../sim/devs/time";
import { StepwiseSource, type Waveform } from "../sim/discrete/stepwise-source";
import { lastAtOrBelow } from "../sim/ports/search";
import type { Builder, CompanionSite } from "./define";
import { formula, type Term, time } from "./terms";

export const BEYOND = ["hold", "zero", "extend"] as const;

export interface Points {
  times: readonly number[];
  columns: readonly (readonly number[])[];
  /** "hold" unless given. */
  before?: (typeof BEYOND)[number];
  after?: (typeof BEYOND)[number] | "repeat";
}

/** Each segment's values, then their slopes, then the time at which it has those values. */
function segmentsOf({ times, columns, before, after }: Points): Waveform {
  const ticks = times.map(toTicks);
  const last = ticks.length - 1;
  const segment = (row: number, slopeRow?: number) => {
    const span = slopeRow === undefined ? 0 : toSeconds(ticks[slopeRow + 1] - ticks[slopeRow]);
    const slopes = columns.map((values) =>
      slopeRow !== undefined && span > 0 ? (values[slopeRow + 1] - values[slopeRow]) / span : 0,
    );
    return [...columns.map((values) => values[row]), ...slopes, toSeconds(ticks[row])];
  };
  const zeros = () => segment(0).fill(0);
  return (now) => {
    const row = lastAtOrBelow(ticks, now);
    if (row < 0)
      return { value: before === "zero" ? zeros() : segment(0, before === "extend" ? 0 : undefined), until: ticks[0] };
    if (row < last) return { value: segment(row, row), until: ticks[row + 1] };
    if (after !== "zero") return { value: segment(last, after === "extend" ? last - 1 : undefined), until: NEVER };
    return now > ticks[last] ? { value: zeros(), until: NEVER } : { value: segment(last), until: tickAfter(now) };
  };
}

function repeated(once: Waveform, period: number): Waveform {
  const starts = new Cadence(0, period);
  return (now) => {
    const round = starts.indexAt(now);
    const [start, end] = [starts.at(round), starts.at(round + 1)];
    const { value, until } = once(now - start);
    return {
      value: value.with(-1, value[value.length - 1] + toSeconds(start)),
      until: Math.max(Math.min(start + until, end), tickAfter(now)),
    };
  };
}

/** The elements of a block's output, with steps or straight lines between the points. */
export function playPoints(builder: Builder, isHeld: boolean, pointsAt: (site: CompanionSite) => Points): Term[] {
  const [width] = builder.outputWidths;
  const held = builder.companion({
    width: isHeld ? width : 2 * width + 1,
    create(site) {
      const points = pointsAt(site);
      const once = segmentsOf(points);
      const segments = points.after === "repeat" ? repeated(once, points.times[points.times.length - 1]) : once;
      return new StepwiseSource(site.identity, site.context, site.held, (now) => {
        const { value, until } = segments(now);
        return { value: value.slice(0, site.held.values.length), until };
      });
    },
  });
  if (isHeld) return held;
  const elapsed = formula`${time()} - ${held[2 * width]}`;
  return held.slice(0, width).map((value, index) => formula`${value} + ${held[width + index]} * ${elapsed}`);
}
