import { Pin, X } from "lucide-react";
import { IconButton } from "../shell/IconButton";
import { type Look, overlayLook, pinnedLook, PREVIOUS_LOOK } from "./curves";
import { removeOverlay } from "./overlaying";
import { describeRun, isPinned, togglePinnedRun, unpinRun, useRuns } from "./runs";

export function LineSample({ look: { colour, width, opacity, dashes } }: { look: Look }) {
  return (
    <svg className="line-sample" aria-hidden>
      <path
        d="M0 4H16"
        stroke={`var(--${colour})`}
        strokeWidth={width}
        opacity={opacity}
        strokeDasharray={dashes.join(" ")}
      />
    </svg>
  );
}

function Chip({ look, label, onRemove }: { look: Look; label: string; onRemove: () => void }) {
  return (
    <li title={label}>
      <LineSample look={look} />
      <span className="ellipsis">{label}</span>
      <IconButton label={`Remove ${label}`} icon={X} onClick={onRemove} />
    </li>
  );
}

/** The legend of what the plots compare the run with, and the button that pins it. */
export function Comparisons() {
  const runs = useRuns();
  const { shown, previous, pinned, overlays } = runs;
  return (
    <>
      <ul className="comparisons" aria-label="Compared with">
        {previous && previous.plots.size > 0 && !isPinned(runs, previous) && (
          <Chip
            look={PREVIOUS_LOOK}
            label={describeRun(previous, shown)}
            onRemove={() => useRuns.setState({ previous: undefined })}
          />
        )}
        {pinned.map((run) => (
          <Chip
            key={run.number}
            look={pinnedLook(run.number)}
            label={describeRun(run, shown)}
            onRemove={() => unpinRun(run)}
          />
        ))}
        {overlays.map((overlay, index) => (
          <Chip key={index} look={overlayLook(0)} label={overlay.file} onRemove={() => removeOverlay(overlay)} />
        ))}
      </ul>
      {shown && (
        <IconButton
          label="Pin this run, to compare later ones with"
          icon={Pin}
          aria-pressed={isPinned(runs, shown)}
          disabled={shown.progress.status === "running"}
          onClick={togglePinnedRun}
        />
      )}
    </>
  );
}
