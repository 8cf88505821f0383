import type { DragEvent, KeyboardEvent, MouseEvent } from "react";
import { BreakpointDot, showDebugMenu } from "../debugger/menu";
import { moveTrack, peersOf, togglePinned } from "./arranging";
import { NetworkTrack, NodeTrack } from "./NetworkTracks";
import { PlotTrack } from "./PlotTrack";
import { RangeFigures } from "./RangeFigures";
import { Unrecorded } from "./row-parts";
import { KernelTrack, TaskTrack } from "./TaskTracks";
import { TrackMenu } from "./TrackMenu";
import { type Frame, seriesOf, type Track } from "./tracks";
import { nearestColumn, timeOfPointer } from "./pointing";

const DRAGGED_TRACK = "application/x-tickloom-track";

interface Props {
  track: Track;
  /** The stack that it stands in. */
  tracks: readonly Track[];
  frame: Frame;
  top: number;
  height: number;
  isSelected: boolean;
}

/** What all tracks have in common: their place in the stack, their menus, and their figures for a range. */
export function TrackRow({ track, tracks, frame, top, height, isSelected }: Props) {
  const { key, kind } = track;
  const [series] = seriesOf(track);
  const isGroup = kind === "kernel" || kind === "network";

  function onKeyDown(event: KeyboardEvent): void {
    if (!event.currentTarget.contains(event.target as Node) || event.ctrlKey || event.metaKey || kind === "node")
      return;
    const peers = peersOf(track, tracks);
    const step = event.altKey ? { ArrowUp: -1, ArrowDown: 1 }[event.key] : undefined;
    if (step) moveTrack(key, peers[peers.indexOf(key) + step], peers);
    else if (event.key.toLowerCase() === "p" && !event.altKey) togglePinned(key);
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  function onDrag(event: DragEvent): void {
    const { type, dataTransfer, currentTarget } = event;
    if (type === "dragstart") return dataTransfer.setData(DRAGGED_TRACK, key);
    if (!dataTransfer.types.includes(DRAGGED_TRACK)) return;
    event.preventDefault();
    currentTarget.toggleAttribute("data-aimed", type === "dragover");
    if (type !== "drop") return;
    const dragged = tracks.find((other) => other.key === dataTransfer.getData(DRAGGED_TRACK));
    // Dropped on a row of a group, a plot or another group takes that group's place.
    if (dragged) moveTrack(dragged.key, dragged.group === track.group ? key : track.group, peersOf(dragged, tracks));
  }

  function onContextMenu(event: MouseEvent): void {
    if (!event.currentTarget.contains(event.target as Node)) return;
    const time = timeOfPointer(event, frame);
    if (isGroup) showDebugMenu(event, { time, series, isGroup });
    else
      showDebugMenu(event, { time, series, column: kind === "plot" ? nearestColumn(event, series, time) : undefined });
  }

  return (
    <div
      className={`track ${kind} ${isSelected ? "selected" : ""}`}
      style={{ top, height }}
      data-track={key}
      onKeyDownCapture={onKeyDown}
      onDragStart={onDrag}
      onDragOver={onDrag}
      onDragLeave={onDrag}
      onDrop={onDrag}
      onContextMenu={onContextMenu}
    >
      {kind === "plot" && <PlotTrack series={series} frame={frame} height={height} />}
      {kind === "task" && <TaskTrack series={series} frame={frame} isAlone={track.group === undefined} />}
      {track.kind === "kernel" && <KernelTrack track={track} frame={frame} />}
      {track.kind === "node" && <NodeTrack track={track} frame={frame} />}
      {track.kind === "network" && <NetworkTrack track={track} frame={frame} />}
      <Unrecorded series={series} frame={frame} hasWords={track.group === undefined} />
      <span className="track-dot">{!isGroup && <BreakpointDot series={series} />}</span>
      <TrackMenu track={track} tracks={tracks} frame={frame} />
      <RangeFigures track={track} frame={frame} />
    </div>
  );
}
