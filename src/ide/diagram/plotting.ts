import { wireEnd } from "../../model/wire-ends";
import { useAnalysis } from "../document/analysis";
import { useDocument } from "../document/store";
import { rerun, useRun } from "../run/store";
import { showTab } from "../shell/workspace";
import { keyOf } from "../traces/tracks";
import { revealTrack } from "../traces/view";
import { isSameProbe, type Probe, probeId, useProbes } from "./probes";
import { checkedOutputs, sceneOf, sourcesOf } from "./scene";

/** Plots the selected wires, or stops that if all are plotted. */
export function plotSelectedWires(): void {
  const { outline, selection } = useDocument.getState();
  const outputs = checkedOutputs(useAnalysis.getState().netlist, outline.address);
  const ends = sceneOf(outline)
    .wires.filter(({ index }) => selection.wires.has(index))
    .filter(({ from }) => !sourcesOf(from, outputs).some(({ carriesEvents }) => carriesEvents))
    .map(({ from }) => wireEnd(from.block.id, from.port.name));
  const chosen = [...new Set(ends)].map((from): Probe => ({ ref: outline.ref, from }));
  if (chosen.length === 0) return;

  const { probes } = useProbes.getState();
  const added = chosen.filter((probe) => !probes.some((old) => isSameProbe(old, probe)));
  const others = probes.filter((old) => !chosen.some((probe) => isSameProbe(old, probe)));
  useProbes.setState({ probes: added.length > 0 ? [...probes, ...added] : others });
  if (added.length > 0) {
    showTab("bottom", "timeline");
    revealTrack(keyOf({ info: { kind: "signal", path: [...outline.path, probeId(added[0].from)] } }));
  }
  // A model that has not run yet may hold someone else's code, and waits for Run.
  if (useRun.getState().record) rerun();
}
