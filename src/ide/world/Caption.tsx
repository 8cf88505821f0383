import { latestOf } from "../../run/world/story";
import { formatDuration } from "../../text/quantities";
import { run, useIsOutOfDate } from "../run/store";
import { useShown, useStory } from "./hooks";
import { cursorTime } from "./playing";

const MOST_EVENTS = 3;

function RunLink({ children }: { children: string }) {
  return (
    <button className="link" aria-label="Simulate this world" onClick={run}>
      {children}
    </button>
  );
}

/** Over a run: the latest event of its story. */
export function Caption() {
  const story = useStory();
  const since = useShown(() => latestOf(story, cursorTime()).at(0)?.time ?? -1);
  const events = latestOf(story, since).slice(-MOST_EVENTS);
  const isOutOfDate = useIsOutOfDate();
  return (
    <div className="world-caption">
      <p aria-live="polite">
        {events.length > 0 && (
          <>
            <span className="mono muted">{formatDuration(since, 4)}</span>
            <strong>{events.map(({ text }) => text).join(" · ")}</strong>
          </>
        )}
      </p>
      {isOutOfDate && (
        <p className="muted aside">
          The model has changed. <RunLink>Run again</RunLink>
        </p>
      )}
    </div>
  );
}

/** Over the model's start. `unplaced` nodes have their places from signals. */
export function Hint({ unplaced }: { unplaced: number }) {
  return (
    <div className="world-caption">
      <p className="muted">
        {unplaced > 0
          ? "Nodes that are placed by signals appear in a run. "
          : "Drag things to move them, or click one for more. "}
        <RunLink>Run</RunLink> to see what happens.
      </p>
    </div>
  );
}
