import { Move, Pause, Play } from "lucide-react";
import { useEffect, useRef } from "react";
import { extentOf } from "../../run/protocol";
import { formatDuration, formatNumber } from "../../text/quantities";
import { IconButton } from "../shell/IconButton";
import { useRun } from "../run/store";
import { useSize } from "../traces/hooks";
import { flagsOf } from "./flags";
import { useShown, useStory } from "./hooks";
import { goToTime, keepPlaying, playingSpeed, cursorTime, SPEEDS, stopPlaying, togglePlaying } from "./playing";
import { useWorld } from "./store";

const LANE_PIXELS = 15;
/** The slider goes in thousandths of the run. */
const STEPS = 1000;

function Flags({ extent, width }: { extent: number; width: number }) {
  const story = useStory();
  const told = useShown(() => story.findLast(({ time }) => time <= cursorTime())?.time ?? -1);
  const flags = flagsOf(story, extent, width);
  const lanes = Math.max(0, ...flags.map(({ label }) => (label ? label.lane + 1 : 0)));
  return (
    <ol className="flags" aria-label="Story" style={{ height: lanes * LANE_PIXELS }}>
      {flags.map(({ event, x, label }, index) => (
        <li
          key={index}
          className={event.time > told ? "" : event.time === told ? "past latest" : "past"}
          style={{ left: x, height: label ? (label.lane + 1) * LANE_PIXELS : 0 }}
        >
          {label && (
            <button
              className={`ellipsis ${label.isFlipped ? "flipped" : ""}`}
              style={{ maxWidth: label.width }}
              title={`${formatDuration(event.time, 4)}: ${event.text}`}
              onClick={() => goToTime(event.time)}
            >
              {label.text}
            </button>
          )}
        </li>
      ))}
    </ol>
  );
}

function Slider({ extent }: { extent: number }) {
  const step = useShown(() => Math.round((STEPS * cursorTime()) / extent));
  const reached = useRun(({ progress }) => Math.round((STEPS * (progress?.time ?? 0)) / extent));
  const timeOf = (steps: number) => Number(((extent * steps) / STEPS).toPrecision(12));
  const [played, known] = [step, reached].map((steps) => `${(100 * steps) / STEPS}%`);
  return (
    <input
      type="range"
      aria-label="Time in the world"
      aria-valuetext={formatDuration(timeOf(step), 4)}
      max={STEPS}
      value={step}
      style={{
        backgroundImage: `linear-gradient(to right, var(--accent) ${played}, var(--border) 0 ${known}, var(--field) 0)`,
      }}
      onChange={({ target }) => goToTime(timeOf(Number(target.value)))}
      onKeyDown={({ key }) => key === " " && togglePlaying()}
    />
  );
}

function Clock({ extent }: { extent: number }) {
  const digits = Math.min(Math.max(0, 3 - Math.floor(Math.log10(extent))), 12);
  return <span className="mono number time">{useShown(() => cursorTime().toFixed(digits))} s</span>;
}

function toggleArranging(): void {
  stopPlaying();
  useWorld.setState(({ isArranging }) => ({ isArranging: !isArranging }));
}

/** Plays and scrubs the run, over the events that its code has told. */
export function StoryLine() {
  const line = useRef<HTMLDivElement>(null);
  const { width } = useSize(line);
  const extent = useRun(({ progress }) => (progress && extentOf(progress)) || 1);
  const isPlaying = useWorld(({ playhead }) => playhead !== undefined);
  const isArranging = useWorld((world) => world.isArranging);
  const speed = useShown(playingSpeed);
  useEffect(() => (isPlaying ? keepPlaying() : undefined), [isPlaying]);
  useEffect(() => stopPlaying, []);

  return (
    <div className="story-line">
      <IconButton label={isPlaying ? "Stop playing" : "Play"} icon={isPlaying ? Pause : Play} onClick={togglePlaying} />
      <select
        className="input"
        aria-label="Playing rate"
        title="A multiple of real time"
        value={speed}
        onChange={({ target }) => useWorld.setState({ speed: Number(target.value) })}
      >
        {SPEEDS.map((option) => (
          <option key={option} value={option}>
            {formatNumber(option)} ×
          </option>
        ))}
      </select>
      <div className="line" ref={line}>
        <Slider extent={extent} />
        <Flags extent={extent} width={width} />
      </div>
      <Clock extent={extent} />
      <IconButton label="Arrange the start" icon={Move} aria-pressed={isArranging} onClick={toggleArranging} />
    </div>
  );
}
