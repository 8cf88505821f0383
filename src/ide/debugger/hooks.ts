import { useEffect } from "react";
import type { Level, Netlist, Part } from "../../compile/netlist";
import { isSamePath } from "../../model/paths";
import { latestSnapshot, pathAt, transitionAt } from "../../run/debug/positions";
import { ROOT, type TraceMessage } from "../../run/debug/trace";
import { useAnalysis } from "../document/analysis";
import { useRun } from "../run/store";
import { useView } from "../traces/view";
import { locate, type Position, useDebugger } from "./store";

/** Scrubbing reads only records. A replay waits until the cursor has rested for this long. */
const REST_MILLISECONDS = 250;

/** The cursor's position, which is found by replay for as long as the caller is on show. */
export function useLocatedPosition(): Position | undefined {
  const position = useDebugger((state) => state.position);
  const cursor = useView((view) => view.cursor);
  const progress = useRun((run) => (run.progress?.status === "running" ? undefined : run.progress));
  useEffect(() => {
    if (position || !progress) return undefined;
    const timer = setTimeout(locate, cursor === undefined ? 0 : REST_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [position, cursor, progress]);
  return position;
}

const addresses = new WeakMap<Netlist, Map<string, readonly string[]>>();

/** Where the document has the block or the subsystem of a run's path, which for a numbered copy is another. */
export function addressOfPath(path: readonly string[]): readonly string[] {
  const netlist = useRun.getState().netlist ?? useAnalysis.getState().netlist;
  if (!netlist) return path;
  let table = addresses.get(netlist);
  if (!table) {
    const all = (place: Part | Level): (Part | Level)[] => [
      place,
      ...(place.kind === "level" ? place.members.flatMap(all) : []),
    ];
    addresses.set(
      netlist,
      (table = new Map(all(netlist.top).map((place) => [JSON.stringify(place.path), place.address]))),
    );
  }
  return table.get(JSON.stringify(path)) ?? path;
}

export function isWithin(path: readonly string[], address: readonly string[]): boolean {
  return isSamePath(addressOfPath(path).slice(0, address.length), address);
}

/** The next message that makes a transition, if the window has it. */
export function nextTransition({ window: { messages, models }, index }: Position): TraceMessage | undefined {
  return messages.find(({ to }, at) => at > index && to !== ROOT && models[to].isAtomic);
}

/** Whether the position lies before the end of what the run has done. */
export function isRewound(position: Position | undefined, transitions: number): boolean {
  return position !== undefined && transitionAt(position.window, position.index) < transitions;
}

interface Spotlight {
  next: readonly string[] | undefined;
  sender: readonly string[] | undefined;
  reached: (readonly string[])[];
}

const spotlights = new WeakMap<Position, Spotlight>();

/** The paths of the blocks that the diagram marks. */
export function spotlightOf(position: Position): Spotlight {
  let spotlight = spotlights.get(position);
  if (spotlight) return spotlight;
  const { window, index } = position;
  const { reached, sender } = pathAt(window, index);
  const pathOf = (model: number | undefined) =>
    model === undefined || model === ROOT ? undefined : window.models[model].path;
  spotlight = {
    next: pathOf(nextTransition(position)?.to),
    sender: pathOf(sender),
    reached: [...reached].flatMap((model) => [pathOf(model) ?? []]),
  };
  spotlights.set(position, spotlight);
  return spotlight;
}

export function currentLine(position: Position | undefined) {
  return position && latestSnapshot(position.window, position.index)?.line;
}
