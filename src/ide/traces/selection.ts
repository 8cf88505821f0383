import { useMemo } from "react";
import { create } from "zustand";
import type { Netlist } from "../../compile/netlist";
import { isSamePath } from "../../model/paths";
import { useAnalysis } from "../document/analysis";
import { goTo, select, type Selection, useDocument } from "../document/store";
import { addressOf } from "../shell/navigation";

type Path = readonly string[];

/** Numbered copies are one block in the diagram. This says which copy was meant, while that selection lasts. */
const useChosenCopy = create<{ path?: Path; selection?: Selection }>(() => ({}));

/** Selects in the diagram the block that a run knows by this path. */
export function chooseBlock(path: Path): void {
  const address = addressOf({ path });
  // Going to a diagram routes all its wires again.
  if (!isSamePath(useDocument.getState().address, address.slice(0, -1))) goTo(address.slice(0, -1));
  select(address.slice(-1));
  useChosenCopy.setState({ path, selection: useDocument.getState().selection });
}

function pathsWithin(netlist: Netlist | undefined, level: Path, { blocks }: Selection): Path[] {
  return (netlist?.parts ?? [])
    .filter(({ address }) => blocks.has(address[level.length]) && isSamePath(address.slice(0, level.length), level))
    .map(({ path }) => path);
}

export interface SelectedBlocks {
  has: (path: Path) => boolean;
  /** By its path as text, which is how a network names its members. */
  hasNamed: (name: string) => boolean;
}

/** The blocks that are selected, with all that is inside them, as a run knows them. */
export function useSelectedBlocks(): SelectedBlocks {
  const netlist = useAnalysis((analysis) => analysis.netlist);
  const level = useDocument(({ address }) => address);
  const selection = useDocument((state) => state.selection);
  const copy = useChosenCopy((chosen) => (chosen.selection === selection ? chosen.path : undefined));
  return useMemo(() => {
    const paths = copy ? [copy] : pathsWithin(netlist, level, selection);
    const [keys, names] = [
      new Set(paths.map((path) => JSON.stringify(path))),
      new Set(paths.map((path) => path.join("/"))),
    ];
    return { has: (path) => keys.has(JSON.stringify(path)), hasNamed: (name) => names.has(name) };
  }, [netlist, level, selection, copy]);
}
