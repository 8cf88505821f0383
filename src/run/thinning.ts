import { Column } from "./column";
import type { Series } from "./record";

const FAN_BITS = 4;
const FAN = 1 << FAN_BITS;

/** A min/max pyramid over a growing column: finds the extremes of any range of rows in logarithmic time. */
class Extremes {
  /** Entry i of level k holds the rows of the extremes among rows i·16^(k+1) up to the next such. */
  private readonly levels: { lowest: Column; highest: Column }[] = [];

  constructor(private readonly values: Column) {}

  /** The rows of the least and the greatest value from `first` to `last`. */
  within(first: number, last: number): [number, number] {
    this.grow();
    return this.scan(first, last, this.levels.length);
  }

  private grow(): void {
    for (let depth = 0, span = FAN; span <= this.values.length; depth++, span *= FAN) {
      const { lowest, highest } = (this.levels[depth] ??= { lowest: new Column(), highest: new Column() });
      for (let start = lowest.length * span; start + span <= this.values.length; start += span) {
        const [low, high] = this.scan(start, start + span - 1, depth);
        lowest.push(low);
        highest.push(high);
      }
    }
  }

  private scan(first: number, last: number, usableLevels: number): [number, number] {
    const { values, levels } = this;
    let [low, high] = [first, first];
    for (let row = first; row <= last;) {
      let depth = 0;
      let span = 1;
      for (; depth < usableLevels && row % (span * FAN) === 0 && row + span * FAN - 1 <= last; depth++) span *= FAN;
      const lower = depth === 0 ? row : levels[depth - 1].lowest.at(row / span);
      const higher = depth === 0 ? row : levels[depth - 1].highest.at(row / span);
      if (values.at(lower) < values.at(low) || Number.isNaN(values.at(low))) low = lower;
      if (values.at(higher) > values.at(high) || Number.isNaN(values.at(high))) high = higher;
      row += span;
    }
    return [low, high];
  }
}

const pyramids = new WeakMap<Column, Extremes>();

export interface Points {
  x: number[];
  y: number[];
}

/**
 * The rows that a plot `pixels` wide needs between two times, and one beyond each end. Each pixel keeps its first,
 * last, least and greatest value, so a spike of one sample survives any zoom.
 */
export function thin({ times, columns }: Series, column: number, from: number, to: number, pixels: number): Points {
  const values = columns[column];
  const extremes = pyramids.get(values) ?? new Extremes(values);
  pyramids.set(values, extremes);
  const points: Points = { x: [], y: [] };
  const end = Math.min(times.length - 1, times.lastAtOrBelow(to) + 1);
  let first = Math.max(0, times.lastAtOrBelow(from));
  for (let pixel = 0; first <= end; pixel++) {
    const last = pixel > pixels ? end : Math.min(end, times.lastAtOrBelow(from + ((to - from) * pixel) / pixels));
    if (last < first) continue;
    for (const row of [...new Set([first, ...extremes.within(first, last), last])].sort((a, b) => a - b)) {
      points.x.push(times.at(row));
      points.y.push(values.at(row));
    }
    first = last + 1;
  }
  return points;
}
