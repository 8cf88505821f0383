import { EllipsisVertical, Pin } from "lucide-react";
import { DropdownMenu as Menu } from "radix-ui";
import { FigureItems, MenuItem } from "../export/ExportMenu";
import { saveCsv } from "../export/saving";
import { timelineFigure } from "../export/timeline-figure";
import { tableOf } from "../export/track-table";
import { askForFiles, DATA_ENDINGS } from "../shell/choosing";
import { moveTrack, peersOf, togglePinned } from "./arranging";
import { overlayFiles } from "./overlaying";
import { useRuns } from "./runs";
import { type Frame, nameOf, type Track } from "./tracks";
import { useView } from "./view";

interface Props {
  track: Track;
  /** The stack that it stands in. */
  tracks: readonly Track[];
  frame: Frame;
}

function Items({ track, tracks, frame }: Props) {
  const { key } = track;
  const peers = peersOf(track, tracks);
  const [above, below] = [-1, 1].map((step): string | undefined => peers[peers.indexOf(key) + step]);
  const withRows = tracks.filter((other) => other === track || other.group === key);
  const overlay = () => askForFiles({ accept: DATA_ENDINGS, multiple: true }, (files) => void overlayFiles(files, key));
  return (
    <>
      {track.kind !== "node" && (
        <>
          <MenuItem
            label={useView.getState().pinned.has(key) ? "Unpin" : "Pin to the top"}
            keys="P"
            onSelect={() => togglePinned(key)}
          />
          <MenuItem label="Move up" keys="Alt+↑" disabled={!above} onSelect={() => moveTrack(key, above, peers)} />
          <MenuItem label="Move down" keys="Alt+↓" disabled={!below} onSelect={() => moveTrack(key, below, peers)} />
          <Menu.Separator />
        </>
      )}
      {track.kind === "plot" && <MenuItem label="Overlay a CSV file…" onSelect={overlay} />}
      <FigureItems name={nameOf(track)} figure={() => timelineFigure(withRows, frame, useRuns.getState())} />
      <MenuItem label="Download as CSV" onSelect={() => saveCsv(nameOf(track), tableOf(track))} />
    </>
  );
}

export function TrackMenu(props: Props) {
  const isPinned = useView(({ pinned }) => pinned.has(props.track.key));
  return (
    <Menu.Root modal={false}>
      <Menu.Trigger
        className="button icon track-menu"
        aria-label={`Track ${nameOf(props.track)}${isPinned ? ", pinned" : ""}`}
      >
        {isPinned ? <Pin /> : <EllipsisVertical />}
      </Menu.Trigger>
      <Menu.Portal>
        <Menu.Content className="menu" side="right" align="start" collisionPadding={8}>
          <Items {...props} />
        </Menu.Content>
      </Menu.Portal>
    </Menu.Root>
  );
}
