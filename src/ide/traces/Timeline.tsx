import "./timeline.css";
import { useVirtualizer } from "@tanstack/react-virtual";
import { type KeyboardEvent, type PointerEvent, useEffect, useMemo, useRef } from "react";
import { extentOf, hasEnded } from "../../run/protocol";
import type { RunRecord } from "../../run/record";
import { run, useRun } from "../run/store";
import { FrameDetail } from "./FrameDetail";
import { useSize } from "./hooks";
import { JobDetail } from "./JobDetail";
import { actionOfKey, snapToEvent } from "./navigate";
import { NetworkTrack, NodeTrack } from "./NetworkTracks";
import { PlotTrack } from "./PlotTrack";
import { Ruler, TimeMarks } from "./Ruler";
import { timeAt } from "./scales";
import { SequenceView } from "./SequenceView";
import { KernelTrack, TaskTrack } from "./TaskTracks";
import { type Frame, HEADER_WIDTH, networksOf, plotHeight, ROW_HEIGHT, tracksOf } from "./tracks";
import { pan, useView, visibleSpan, zoom } from "./view";

const SNAP_PIXELS = 4;
const ZOOM_PER_WHEEL_PIXEL = 1.004;

function Tracks({ record, seriesCount }: { record: RunRecord; seriesCount: number }) {
  const root = useRef<HTMLDivElement>(null);
  const scroller = useRef<HTMLDivElement>(null);
  const size = useSize(scroller);
  const end = useRun(({ progress }) => (progress ? extentOf(progress) : 0));
  const zoomed = useView(({ span }) => span);
  const folded = useView((view) => view.folded);
  const chosenRow = useView((view) => view.chosenRow);
  const wantedTrack = useView((view) => view.wantedTrack);

  // eslint-disable-next-line react-hooks/exhaustive-deps -- The record grows in place, and the count says when.
  const tracks = useMemo(() => tracksOf(record, folded), [record, folded, seriesCount]);
  const chosen = tracks.find(({ key }) => key === chosenRow);
  const frame: Frame = { record, span: visibleSpan(zoomed, end), width: Math.max(size.width - HEADER_WIDTH, 10) };
  const height = plotHeight(tracks, size.height);
  // eslint-disable-next-line react-hooks/incompatible-library -- Only the React compiler minds, and it is not in use.
  const list = useVirtualizer({
    count: tracks.length,
    getScrollElement: () => scroller.current,
    estimateSize: (index) => (tracks[index].kind === "plot" ? height : ROW_HEIGHT),
  });
  useEffect(() => list.measure(), [list, tracks, height]);

  useEffect(() => {
    const index = tracks.findIndex(({ key }) => key === wantedTrack);
    if (index < 0 || size.height === 0) return;
    list.scrollToIndex(index);
    useView.setState({ wantedTrack: undefined });
  }, [list, tracks, wantedTrack, size.height]);

  // React's own wheel listeners are passive, and so could not keep the browser from zooming the page.
  useEffect(() => {
    const element = root.current;
    function onWheel(event: WheelEvent): void {
      const sideways = event.shiftKey
        ? event.deltaX + event.deltaY
        : Math.abs(event.deltaX) > Math.abs(event.deltaY)
          ? event.deltaX
          : 0;
      if (event.ctrlKey || event.metaKey) zoom(Math.pow(ZOOM_PER_WHEEL_PIXEL, event.deltaY), end);
      else if (sideways !== 0) pan(sideways / frame.width, end);
      else return;
      event.preventDefault();
    }
    element?.addEventListener("wheel", onWheel, { passive: false });
    return () => element?.removeEventListener("wheel", onWheel);
  }, [end, frame.width]);

  function onPointer({ type, button, clientX, currentTarget, pointerId }: PointerEvent): void {
    const x = clientX - currentTarget.getBoundingClientRect().left - HEADER_WIDTH;
    const isOverTracks = x >= 0 && x <= frame.width;
    if (type === "pointerdown" && button === 0 && isOverTracks) currentTarget.setPointerCapture(pointerId);
    const time = timeAt(frame.span, x, frame.width);
    if (!currentTarget.hasPointerCapture(pointerId))
      return useView.setState({ hover: isOverTracks ? time : undefined });
    const reach = (SNAP_PIXELS * (frame.span[1] - frame.span[0])) / frame.width;
    useView.setState({ cursor: type === "pointerdown" ? snapToEvent(record, time, reach) : time, hover: undefined });
  }

  function onKeyDown(event: KeyboardEvent): void {
    const action = event.ctrlKey || event.metaKey || event.altKey ? undefined : actionOfKey(event.key, record, end);
    if (action) event.preventDefault();
    action?.();
  }

  return (
    <div
      className="timeline"
      ref={root}
      onPointerDown={onPointer}
      onPointerMove={onPointer}
      onPointerLeave={() => useView.setState({ hover: undefined })}
      onKeyDown={onKeyDown}
      tabIndex={-1}
    >
      <Ruler frame={frame} />
      <div
        className="tracks"
        ref={scroller}
        tabIndex={0}
        role="group"
        aria-label="Tracks. W and S zoom, A and D pan, F fits, and the arrows go from event to event."
      >
        <div style={{ height: list.getTotalSize() }}>
          {size.width > 0 &&
            list.getVirtualItems().map(({ index, start }) => {
              const track = tracks[index];
              return (
                <div
                  key={track.key}
                  className={`track ${track.kind}`}
                  style={{ top: start, height: track.kind === "plot" ? height : ROW_HEIGHT }}
                >
                  {track.kind === "plot" && <PlotTrack series={track.series} frame={frame} height={height} />}
                  {track.kind === "task" && <TaskTrack series={track.series} frame={frame} />}
                  {track.kind === "kernel" && <KernelTrack track={track} frame={frame} />}
                  {track.kind === "node" && <NodeTrack track={track} frame={frame} />}
                  {track.kind === "network" && <NetworkTrack track={track} frame={frame} />}
                </div>
              );
            })}
        </div>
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
  const record = useRun((state) => state.record);
  const seriesCount = useRun((state) => state.record?.series.length ?? 0);
  const isOver = useRun(({ progress }) => progress !== undefined && hasEnded(progress.status));
  const sequence = useView((view) => view.sequence);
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
