import { create } from "zustand";
import type { ModelDocument } from "../../model/document";
import { changeDiagram, type DiagramRef, inSequence } from "../../model/edits";
import { wireEnd } from "../../model/wire-ends";
import { useDocument } from "../document/store";

/** An output that is plotted with no block. It belongs to the session, not to the model. */
export interface Probe {
  ref: DiagramRef;
  from: string;
}

export const useProbes = create<{ probes: readonly Probe[] }>(() => ({ probes: [] }));

useDocument.subscribe(({ id }, before) => id !== before.id && useProbes.setState({ probes: [] }));

export function isSameProbe(a: Probe, b: Probe): boolean {
  return (
    a.from === b.from && JSON.stringify([a.ref.definition, a.ref.ids]) === JSON.stringify([b.ref.definition, b.ref.ids])
  );
}

/** The id of its hidden scope, and so the title of its plot. */
export function probeId(from: string): string {
  return `wire ${from}`;
}

/** The model to run: with a scope on each probed output that still has a wire. */
export function withProbes(model: ModelDocument, probes = useProbes.getState().probes): ModelDocument {
  const edits = probes.map(({ ref, from }) =>
    changeDiagram(ref, ({ blocks = [], wires = [] }) => {
      const id = probeId(from);
      if (!wires.some((wire) => wire.from === from) || blocks.some((block) => block.id === id)) return;
      blocks.push({ id, type: "scope" });
      wires.push({ from, to: wireEnd(id, "in1") });
    }),
  );
  return inSequence(...edits)(model);
}
