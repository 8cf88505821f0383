import { wireEnd } from "../../model/wire-ends";
import { sceneOf } from "../diagram/scene";
import { applyEdit, useDocument } from "../document/store";
import { showNotice } from "../shell/workspace";
import { freeMetricName, setMetric, type Source, withSource } from "./edits";
import { showMetrics } from "./opening";

export function addMetric(source: Source, text: string): void {
  const name = freeMetricName(useDocument.getState().model, source, text);
  applyEdit(setMetric(name, withSource({}, source, text)));
  showMetrics(name);
}

/** Of numbered copies, it means the first. */
export function measureSelectedWires(): void {
  const { outline, selection } = useDocument.getState();
  const signals = sceneOf(outline)
    .wires.filter(({ index }) => selection.wires.has(index))
    .map(({ from: { block, port } }) => {
      const isCopied = block.outlined.block.type === "subsystem" && block.outlined.params.count !== undefined;
      return wireEnd([...outline.path, isCopied ? `${block.id}1` : block.id].join("/"), port.name);
    });
  if (signals.length === 0) showNotice("Select the wire to measure.");
  for (const signal of new Set(signals)) addMetric("signal", signal);
}
