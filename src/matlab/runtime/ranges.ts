import { asMatrix, type ElementClass, Matrix, matrixOf, sizeOf, type Value } from "../values";
import { fitted, joinedClass, numbersOf } from "./elements";
import { checkedCount } from "./faults";
import { indexed } from "./indexing";

/** What a `for` goes through. */
export interface Sequence {
  readonly count: number;
  at(place: number): Value;
}

class Range implements Sequence {
  readonly count: number;
  private readonly last: number;

  constructor(
    private readonly start: number,
    private readonly step: number,
    stop: number,
  ) {
    // An end that is missed by rounding alone is reached.
    const tolerance = 2 * Number.EPSILON * Math.max(Math.abs(start), Math.abs(stop));
    const nearest = Math.round((stop - start) / step);
    const isReached = Number.isFinite(stop) && Math.abs(start + nearest * step - stop) <= tolerance;
    const steps = isReached ? nearest : Math.floor((stop - start) / step);
    const isUnknown = Number.isNaN(start) || Number.isNaN(step) || Number.isNaN(stop);
    this.count = isUnknown ? 1 : step !== 0 && steps >= 0 ? steps + 1 : 0;
    const isWhole = Number.isInteger(start) && Number.isInteger(step);
    this.last = isUnknown ? NaN : isReached && !isWhole ? stop : steps === 0 ? start : start + steps * step;
  }

  /** The second half is counted from the end, as MATLAB does, so that both ends are exact. */
  at(place: number): number {
    const left = this.count - 1 - place;
    if (left === 0) return this.last;
    return place <= left ? this.start + place * this.step : this.last - left * this.step;
  }
}

export function range(start: Value, step: Value, stop: Value): Value {
  const bounds = [start, step, stop].map((bound) => numbersOf(bound, "a bound of a range"));
  if (bounds.some(({ real }) => real.length === 0)) return new Matrix(1, 0, new Float64Array(0));
  const numeric = bounds.map(({ elementClass }) => (elementClass === "char" ? "double" : elementClass));
  const isText = typeof start === "string" && typeof stop === "string";
  const elementClass = isText ? "char" : numeric.reduce<ElementClass>(joinedClass, "double");
  const sequence = new Range(bounds[0].real[0], bounds[1].real[0], bounds[2].real[0]);
  const real = new Float64Array(checkedCount(1, sequence.count));
  for (let at = 0; at < real.length; at++) real[at] = sequence.at(at);
  return matrixOf(1, real.length, fitted(real, elementClass), elementClass);
}

export function columnsOf(value: Value): Sequence {
  const [rows, columns] = sizeOf(value);
  if (rows * columns === 1) return { count: 1, at: () => value };
  const array = asMatrix(value) ?? value;
  return {
    count: columns,
    at: (place) => indexed(array, rows === 1 ? [place + 1] : [":", place + 1]),
  };
}

/** The range of a `for` is never stored, so it may be endless. */
export function steps(start: Value, step: Value, stop: Value): Sequence {
  if (typeof start === "number" && typeof step === "number" && typeof stop === "number")
    return new Range(start, step, stop);
  return columnsOf(range(start, step, stop));
}
