import { MoveHorizontal, ZoomIn, ZoomOut } from "lucide-react";
import { extentOf } from "../../run/protocol";
import { useIsOutOfDate, useRun } from "../run/store";
import { IconButton } from "../shell/IconButton";
import { keyOf, networksOf } from "./tracks";
import { fit, showSequence, useView, zoom } from "./view";

export function StaleNote() {
  return useIsOutOfDate() && <span className="stale warning">Out of date</span>;
}

function ZoomTools({ end }: { end: number }) {
  return (
    <>
      <IconButton label="Zoom out in time" shortcut="S, or Ctrl+wheel" icon={ZoomOut} onClick={() => zoom(4, end)} />
      <IconButton label="Zoom in in time" shortcut="W, or Ctrl+wheel" icon={ZoomIn} onClick={() => zoom(1 / 4, end)} />
      <IconButton label="Show all of the time" shortcut="F" icon={MoveHorizontal} onClick={fit} />
    </>
  );
}

export function TimelineTools() {
  const end = useRun(({ progress }) => progress && extentOf(progress));
  const record = useRun((run) => run.record);
  const hasNetworks = useRun((run) => run.record?.series.some(({ info }) => info.network));
  const sequence = useView((view) => view.sequence);
  if (end === undefined) return null;
  const networks = hasNetworks ? networksOf(record) : [];
  const isSequence = networks.some(({ key }) => key === sequence);
  function toggle(): void {
    const chosen = networks.find(({ nodes }) => nodes.some((node) => keyOf(node) === useView.getState().chosenRow));
    showSequence(isSequence ? undefined : (chosen ?? networks[0]).key);
  }
  return (
    <>
      <StaleNote />
      {!isSequence && <ZoomTools end={end} />}
      {isSequence && networks.length > 1 && (
        <select
          className="input sequence-choice"
          aria-label="Network in sequence"
          value={sequence}
          onChange={({ target }) => showSequence(target.value)}
        >
          {networks.map(({ key, frames }) => (
            <option key={key} value={key}>
              {frames.series.info.path.join("/")}
            </option>
          ))}
        </select>
      )}
      {hasNetworks && (
        <button
          className="button"
          aria-pressed={isSequence}
          title="A network's events in their order, evenly spaced"
          onClick={toggle}
        >
          Sequence
        </button>
      )}
    </>
  );
}
