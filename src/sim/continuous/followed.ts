import { NEVER, type Ticks } from "../devs/time";
import { CrossingSearch } from "../ports/crossing";
import type { SignalSource, VectorReader } from "../ports/signal";
import type { Outlook } from "../ports/watch";

/** Some signals, for a model that follows them between events. It gets an input whenever one of their sources jumps. */
export interface Followed {
  read: VectorReader;
  isSmooth: boolean;
  outlook: Outlook;
  sources: readonly SignalSource[];
  /** The guards of the corners in them, where they may jump without notice. */
  corners(): { count: number; guards: VectorReader };
}

export function scalarReader({ read }: Followed): (time: Ticks) => number {
  const value = new Float64Array(1);
  return (time) => {
    read(time, value);
    return value[0];
  };
}

/** A search for the first tick in (from, to] that lies past a corner of the signals. */
export function cornerFinder(followed: Followed): (from: Ticks, to: Ticks) => Ticks {
  const { count, guards } = followed.corners();
  if (count === 0) return () => NEVER;
  const atStart = new Float64Array(count);
  const hasCrossed = (index: number, value: number) => value >= 0 !== atStart[index] >= 0;
  const search = new CrossingSearch(guards, count, hasCrossed, followed.outlook.spacing);
  return (from, to) => {
    guards(from, atStart);
    return search.first(from, to);
  };
}
