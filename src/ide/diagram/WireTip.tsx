import { memo, useMemo } from "react";
import { wireEnd } from "../../model/wire-ends";
import { valueAt } from "../../run/statistics";
import { formatMeasured, formatNumber } from "../../text/quantities";
import { useDocument } from "../document/store";
import { useIsOutOfDate, useRun } from "../run/store";
import { useHover } from "./hover";
import { useMoment } from "./live-faces";
import { probeId } from "./probes";
import { checkedOutputs, type SceneEnd, sourcesOf } from "./scene";
import { recordingOf } from "./wire-values";

const MOST_VALUES = 6;

function Reading({ source }: { source: SceneEnd }) {
  const { record, time } = useMoment();
  const netlist = useRun((run) => run.netlist);
  const { address, path } = useDocument(({ outline }) => outline);
  const isRunning = useRun(({ progress }) => progress?.status === "running");
  const isOutOfDate = useIsOutOfDate();
  const outputs = useMemo(() => checkedOutputs(netlist, address), [netlist, address]);
  if (!record) return <span className="muted">Run to see its value</span>;
  const probePath = [...path, probeId(wireEnd(source.block.id, source.port.name))];
  const recording = recordingOf(record, sourcesOf(source, outputs).at(0), probePath);
  if (!recording) return isRunning ? null : <span className="muted">Select it, and P plots it</span>;

  const { series, first, width } = recording;
  const values = Array.from({ length: Math.min(width, MOST_VALUES) }, (_, column) => {
    const value = valueAt(series, first + column, time);
    return typeof value === "number" ? formatNumber(value, 4) : "–";
  });
  return (
    <>
      <strong className="number">
        {width > 1 ? `[${values.join(" ")}${width > MOST_VALUES ? " …" : ""}]` : values}
      </strong>
      <span className="muted">at {formatMeasured(time)}</span>
      {isOutOfDate && <span className="warning">out of date</span>}
    </>
  );
}

/** Names the wire under the pointer, and gives its value at the cursor. */
export const WireTip = memo(function WireTip() {
  const hover = useHover((state) => state.hover);
  // A wire that is taken away under the pointer never says that it was left.
  const isPresent = useDocument(({ outline }) => hover && outline.blocks.includes(hover.source.block.outlined));
  if (!hover || !isPresent) return null;
  const { source, carriesEvents, pointer } = hover;
  return (
    <div className="wire-tip" role="tooltip" style={{ left: pointer.x + 12, top: pointer.y + 14 }}>
      <span className="mono">{wireEnd(source.block.id, source.port.name)}</span>
      {carriesEvents ? <span className="muted">events</span> : <Reading source={source} />}
    </div>
  );
});
