import "./sequence.css";
import "./timeline.css";
import { type KeyboardEvent, useEffect, useMemo, useRef } from "react";
import { useShallow } from "zustand/react/shallow";
import { extentOf, hasEnded } from "../../run/protocol";
import type { RunRecord } from "../../run/record";
import { run } from "../run/store";
import { onDemand } from "../shell/on-demand";
import { usePointer, useWheel } from "./gestures";
import { useSize } from "./hooks";
import { actionOfKey } from "./navigate";
import { Ruler, TimeMarks } from "./Ruler";
import { useRuns } from "./runs";
import { type Frame, HEADER_WIDTH, networksOf, plotHeight, stacksOf } from "./tracks";
import { useView, visibleSpan } from "./view";

const TrackStack = onDemand(async () => (await import("./TrackStack")).TrackStack);
const SequenceView = onDemand(async () => (await import("./SequenceView")).SequenceView);
const JobDetail = onDemand(async () => (await import("./JobDetail")).JobDetail);
const FrameDetail = onDemand(async () => (await import("./FrameDetail")).FrameDetail);

/** Plotly holds the page up while it loads. That is best done once the model is on show, and before a run. */
const PLOTLY_AFTER_MILLISECONDS = 2000;

function loadPlotlyLater(): () => void {
  const load = async () => (await import("./plotly")).loadPlotly();
  const timer = setTimeout(() => void load(), PLOTLY_AFTER_MILLISECONDS);
  return () => clearTimeout(timer);
}

const KEYS = "W and S zoom, A and D pan, F fits, the arrows go from event to event, and with Shift they measure.";

function Tracks({ record, seriesCount }: { record: RunRecord; seriesCount: number }) {
  const root = useRef<HTMLDivElement>(null);
  const gauge = useRef<HTMLDivElement>(null);
  const size = useSize(gauge);
  const end = useRuns(({ shown }) => (shown ? extentOf(shown.progress) : 0));
  const zoomed = useView(({ span }) => span);
  const arrangement = useView(useShallow(({ folded, pinned, order }) => ({ folded, pinned, order })));
  const chosenRow = useView((view) => view.chosenRow);

  // eslint-disable-next-line react-hooks/exhaustive-deps -- The record grows in place, and the count says when.
  const { top, rest } = useMemo(() => stacksOf(record, arrangement), [record, arrangement, seriesCount]);
  const tracks = [...top, ...rest];
  const chosen = tracks.find(({ key }) => key === chosenRow);
  const frame: Frame = { record, span: visibleSpan(zoomed, end), width: Math.max(size.width - HEADER_WIDTH, 10) };
  // Each stack has a border.
  const stack = { frame, plotHeight: plotHeight(tracks, size.height - 2) };
  const onPointer = usePointer(frame);
  useWheel(root, frame.width, end);

  function onKeyDown(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey || !root.current?.contains(event.target as Node)) return;
    const action = actionOfKey(event, record, end);
    if (action) event.preventDefault();
    action?.();
  }

  return (
    <div
      className="timeline"
      ref={root}
      onPointerDown={onPointer}
      onPointerMove={onPointer}
      onPointerUp={onPointer}
      onPointerLeave={() => useView.setState({ hover: undefined })}
      onKeyDown={onKeyDown}
      tabIndex={-1}
    >
      <Ruler frame={frame} />
      <div className="stacks">
        <div className="stacks-gauge" ref={gauge} />
        {size.width > 0 && top.length > 0 && (
          <TrackStack {...stack} tracks={top} className="tracks pinned" label="Pinned tracks" />
        )}
        {size.width > 0 && rest.length > 0 && (
          <TrackStack {...stack} tracks={rest} className="tracks" label={`Tracks. ${KEYS}`} />
        )}
      </div>
      <TimeMarks frame={frame} />
      {chosen?.kind === "task" && <JobDetail record={record} schedule={chosen.series} />}
      {chosen?.kind === "node" && (
        <FrameDetail frames={chosen.frames} schedule={chosen.series} nodes={record.siblingsOf(chosen.series)} />
      )}
    </div>
  );
}

/** One stack of tracks under one ruler. */
export function Timeline() {
  const record = useRuns(({ shown }) => shown?.record);
  const seriesCount = useRuns(({ shown }) => shown?.record.series.length ?? 0);
  const isOver = useRuns(({ shown }) => shown !== undefined && hasEnded(shown.progress.status));
  const sequence = useView((view) => view.sequence);
  useEffect(loadPlotlyLater, []);
  const network = sequence === undefined ? undefined : networksOf(record).find(({ key }) => key === sequence);
  if (network) return <SequenceView key={sequence} frames={network.frames} nodes={network.nodes} />;
  if (record && (seriesCount > 0 || !isOver)) return <Tracks record={record} seriesCount={seriesCount} />;
  return (
    <div className="empty">
      {record ? (
        <p>Nothing was recorded. Wire a signal to a scope, and run again.</p>
      ) : (
        <p>
          <button className="link" aria-label="Start the simulation" onClick={run}>
            Run
          </button>{" "}
          to see signals and schedules.
        </p>
      )}
    </div>
  );
}
