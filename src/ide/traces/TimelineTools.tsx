import { MoveHorizontal, ZoomIn, ZoomOut } from "lucide-react";
import { extentOf } from "../../run/protocol";
import type { RunRecord } from "../../run/record";
import { ExportMenu } from "../export/ExportMenu";
import { useIsOutOfDate } from "../run/store";
import { IconButton } from "../shell/IconButton";
import { Comparisons } from "./Comparisons";
import { useRuns } from "./runs";
import { keyOf, networksOf, stacksOf } from "./tracks";
import { fit, showSequence, useView, visibleSpan, zoom } from "./view";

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

async function figureOf(record: RunRecord, end: number) {
  const { timelineFigure } = await import("../export/timeline-figure");
  const view = useView.getState();
  const { top, rest } = stacksOf(record, view);
  return timelineFigure([...top, ...rest], { record, span: visibleSpan(view.span, end) }, useRuns.getState());
}

export function TimelineTools() {
  const end = useRuns(({ shown }) => shown && extentOf(shown.progress));
  const record = useRuns(({ shown }) => shown?.record);
  const hasNetworks = useRuns(({ shown }) => shown?.record.series.some(({ info }) => info.network));
  const sequence = useView((view) => view.sequence);
  if (end === undefined || !record) return <Comparisons />;
  const networks = hasNetworks ? networksOf(record) : [];
  const isSequence = networks.some(({ key }) => key === sequence);
  function toggle(): void {
    const chosen = networks.find(({ nodes }) => nodes.some((node) => keyOf(node) === useView.getState().chosenRow));
    showSequence(isSequence ? undefined : (chosen ?? networks[0]).key);
  }
  return (
    <>
      <StaleNote />
      {!isSequence && (
        <>
          <Comparisons />
          <ZoomTools end={end} />
          <ExportMenu name="timeline" label="Download the timeline" figure={() => figureOf(record, end)} />
        </>
      )}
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
