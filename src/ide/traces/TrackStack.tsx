import { useVirtualizer } from "@tanstack/react-virtual";
import { useEffect, useEffectEvent, useRef } from "react";
import { useDocument } from "../document/store";
import { useSize } from "./hooks";
import { type SelectedBlocks, useSelectedBlocks } from "./selection";
import { TrackRow } from "./TrackRow";
import { type Frame, ROW_HEIGHT, seriesOf, type Track } from "./tracks";
import { useView } from "./view";

interface Props {
  tracks: readonly Track[];
  frame: Frame;
  plotHeight: number;
  className: string;
  label: string;
}

/** A node's row belongs to its network, and to the blocks on that node. */
function isOf(selected: SelectedBlocks, track: Track): boolean {
  const { path, node = 0 } = seriesOf(track)[0].info;
  if (selected.has(path)) return true;
  return track.kind === "node" && track.frames.network.members[node - 1].split(", ").some(selected.hasNamed);
}

/** Tracks that scroll together. Only those in sight exist. */
export function TrackStack({ tracks, frame, plotHeight, className, label }: Props) {
  const scroller = useRef<HTMLDivElement>(null);
  const wantedTrack = useView((view) => view.wantedTrack);
  const selection = useDocument((state) => state.selection);
  const selected = useSelectedBlocks();
  const heightOf = ({ kind }: Track) => (kind === "plot" ? plotHeight : ROW_HEIGHT);
  // oxlint-disable-next-line react/incompatible-library -- Only the React compiler minds, and it is not in use.
  const list = useVirtualizer({
    count: tracks.length,
    getScrollElement: () => scroller.current,
    estimateSize: (index) => heightOf(tracks[index]),
  });
  useEffect(() => list.measure(), [list, tracks, plotHeight]);

  // A frame later, the list knows its new heights. One more, and the track is there to take the focus.
  useEffect(() => {
    const index = tracks.findIndex(({ key }) => key === wantedTrack);
    if (index < 0) return undefined;
    let request = requestAnimationFrame(() => {
      list.scrollToIndex(index);
      request = requestAnimationFrame(() => {
        const button = `[data-track="${CSS.escape(tracks[index].key)}"] .track-menu`;
        if (useView.getState().wantsFocus) scroller.current?.querySelector<HTMLElement>(button)?.focus();
        useView.setState({ wantedTrack: undefined, wantsFocus: false });
      });
    });
    return () => cancelAnimationFrame(request);
  }, [list, tracks, wantedTrack]);

  // The details open under the stack, and would cover the row that they tell of.
  const { height } = useSize(scroller);
  const revealChosen = useEffectEvent(() => {
    const index = tracks.findIndex(({ key }) => key === useView.getState().chosenRow);
    if (index >= 0) list.scrollToIndex(index);
  });
  useEffect(() => {
    const request = requestAnimationFrame(() => revealChosen());
    return () => cancelAnimationFrame(request);
  }, [height]);

  const revealSelected = useEffectEvent(() => {
    // Scrolling would take a track that was just clicked from under the pointer.
    if (scroller.current?.closest(".timeline")?.matches(":hover, :focus-within")) return;
    const own = tracks.findIndex((track) => track.kind !== "node" && isOf(selected, track));
    const first = own < 0 ? tracks.findIndex((track) => isOf(selected, track)) : own;
    if (first < 0) return;
    list.scrollToIndex(
      Math.max(
        first,
        tracks.findLastIndex(({ group }) => group === tracks[first].key),
      ),
    );
    requestAnimationFrame(() => list.scrollToIndex(first));
  });
  useEffect(() => {
    // By then a click elsewhere has taken the focus.
    const request = requestAnimationFrame(() => revealSelected());
    return () => cancelAnimationFrame(request);
  }, [selection]);

  return (
    <div className={className} ref={scroller} tabIndex={0} role="group" aria-label={label}>
      <div style={{ height: list.getTotalSize() }}>
        {list.getVirtualItems().map(({ index, start }) => {
          const track = tracks[index];
          return (
            <TrackRow
              key={track.key}
              track={track}
              tracks={tracks}
              frame={frame}
              top={start}
              height={heightOf(track)}
              isSelected={isOf(selected, track)}
            />
          );
        })}
      </div>
    </div>
  );
}
