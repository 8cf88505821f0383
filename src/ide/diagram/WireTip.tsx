import { memo, useMemo } from "react";
import type { Output } from "../../compile/netlist";
import { wireEnd } from "../../model/wire-ends";
import { valueAt } from "../../run/statistics";
import { formatMeasured, formatNumber } from "../../text/quantities";
import { useDocument } from "../document/store";
import { useIsOutOfDate, useRun } from "../run/store";
import { useHover } from "./hover";
import { useMoment } from "./live-faces";
import { probeId } from "./probes";
import { useReplayedValues } from "./replayed-values";
import { checkedOutputs, type SceneEnd, sourcesOf } from "./scene";
import { recordingOf } from "./wire-values";

const MOST_VALUES = 6;

function Values({ values, time }: { values: readonly unknown[]; time: number }) {
  const isOutOfDate = useIsOutOfDate();
  const shown = values.slice(0, MOST_VALUES).map((value) => (typeof value === "number" ? formatNumber(value, 4) : "–"));
  return (
    <>
      <strong className="number">
        {values.length > 1 ? `[${shown.join(" ")}${values.length > MOST_VALUES ? " …" : ""}]` : shown}
      </strong>
      <span className="muted">at {formatMeasured(time)}</span>
      {isOutOfDate && <span className="warning">out of date</span>}
    </>
  );
}

function Replayed({ sources, time }: { sources: readonly Output[]; time: number }) {
  const values = useReplayedValues(sources, time);
  if (values?.length) return <Values values={values} time={time} />;
  return <span className="muted">{values ? "No value" : "…"}</span>;
}

function Reading({ source }: { source: SceneEnd }) {
  const { record, time } = useMoment();
  const netlist = useRun((run) => run.netlist);
  const { address, path } = useDocument(({ outline }) => outline);
  const sources = useMemo(() => sourcesOf(source, checkedOutputs(netlist, address)), [source, netlist, address]);
  if (!record || sources.length === 0) return <span className="muted">Run to see its value</span>;
  const probePath = [...path, probeId(wireEnd(source.block.id, source.port.name))];
  const recording = recordingOf(record, sources[0], probePath);
  if (!recording || time > recording.series.cutAt) return <Replayed sources={sources} time={time} />;
  const { series, first, width } = recording;
  const values = Array.from({ length: width }, (_, column) => valueAt(series, first + column, time));
  return <Values values={values} time={time} />;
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
