import "./sequence.css";
import { ChevronLeft, ChevronRight } from "lucide-react";
import { type KeyboardEvent, useRef, useState, type WheelEvent } from "react";
import type { FrameTable } from "../../run/frames/frame-table";
import { reasonFor } from "../../run/frames/reasons";
import { type Bar, rowAfterSlots, rowAt, type Sequence, sequenceFrom } from "../../run/frames/sequence";
import type { Series } from "../../run/record";
import { formatTime } from "../../text/quantities";
import { ExportMenu } from "../export/ExportMenu";
import { framesTable } from "../export/track-table";
import { useRun } from "../run/store";
import { IconButton } from "../shell/IconButton";
import { arrowPath } from "./frame-marks";
import { FrameDetail } from "./FrameDetail";
import { sidewaysOf } from "./gestures";
import { useSize } from "./hooks";
import { NodeName } from "./NetworkTracks";
import {
  across,
  BAR_HEIGHT,
  crossPath,
  gapBefore,
  instantsOf,
  LANE_HEIGHT,
  levelOf,
  SLOT_WIDTH,
  stretchesOf,
  waitsOf,
} from "./sequence-layout";
import { HEADER_WIDTH, keyOf } from "./tracks";
import { chooseTransmission, setCursor, useView } from "./view";

/** Of a larger network, only the nodes that take part in the stretch get a lane. */
const MOST_LANES = 24;
const KEY_SLOTS: Partial<Record<string, number>> = { arrowleft: -1, arrowright: 1, a: -5, d: 5 };

function lanesOf({ network }: FrameTable, { sent, bars }: Sequence): number[] {
  if (network.members.length <= MOST_LANES) return network.members.map((_, index) => index + 1);
  const nodes = [
    ...sent.map(({ node }) => node),
    ...bars.flatMap(({ transmission, outcomes }) => [transmission.message.sender, ...outcomes.map(({ node }) => node)]),
  ];
  return [...new Set(nodes)].sort((a, b) => a - b);
}

interface BarProps {
  frames: FrameTable;
  bar: Bar;
  level: (node: number) => number;
  isChosen: boolean;
  onChoose: () => void;
}

function SequenceBar({ frames, bar, level, isChosen, onChoose }: BarProps) {
  const { transmission, stop, outcomes } = bar;
  const y = level(transmission.message.sender);
  return (
    <g className={`frame ${isChosen ? "chosen" : ""}`} onClick={onChoose}>
      <title>Message {transmission.message.number + 1}</title>
      {stretchesOf(bar).map(({ x, width, isSending }, index) => (
        <rect
          key={index}
          className={isSending ? "sending" : "queued"}
          x={x}
          y={y - BAR_HEIGHT / 2}
          width={width}
          height={BAR_HEIGHT}
        />
      ))}
      {outcomes.map((outcome) => {
        const [x, to] = [across(outcome.slot), level(outcome.node)];
        const from = across(Math.min(stop, outcome.slot));
        const isDelivered = outcome.fate === "delivered";
        return (
          <g key={outcome.node} className={isDelivered ? "delivered" : "lost"}>
            <title>{reasonFor(frames, transmission, outcome)}</title>
            {isDelivered ? (
              <path d={arrowPath(from, y, x, to)} />
            ) : (
              <path className="way" d={`M${from} ${y}L${x} ${to}`} />
            )}
            {!isDelivered && <path className="cross" d={crossPath(x, to)} />}
          </g>
        );
      })}
    </g>
  );
}

/** One network's events in their order, evenly spaced, with a band for each instant. */
export function SequenceView({ frames, nodes }: { frames: FrameTable; nodes: readonly Series[] }) {
  const root = useRef<HTMLDivElement>(null);
  const width = Math.max(useSize(root).width - HEADER_WIDTH, SLOT_WIDTH);
  const slotCount = Math.floor(width / SLOT_WIDTH);
  const rows = useRun(() => frames.catchUp().series.length);
  const { cursor, chosenRow, chosenTransmission } = useView();
  const [first, setFirst] = useState(() => rowAt(frames, cursor ?? useView.getState().span?.[0] ?? 0));
  const sequence = sequenceFrom(frames, first, slotCount);
  const [lanes, instants] = [lanesOf(frames, sequence), instantsOf(sequence)];
  const level = (node: number) => levelOf(lanes, node);
  const chosen = nodes.find((series) => keyOf(series) === chosenRow);
  const chosenMessage =
    chosen &&
    chosenTransmission &&
    chosenTransmission.index < frames.starts.length &&
    frames.transmission(chosenTransmission.index).message.number;
  const move = (slots: number) => setFirst((row) => rowAfterSlots(frames, row, slots));

  function onKeyDown(event: KeyboardEvent): void {
    const slots = event.ctrlKey || event.metaKey || event.altKey ? undefined : KEY_SLOTS[event.key.toLowerCase()];
    // React also brings the keys of the download menu here.
    if (slots === undefined || !event.currentTarget.contains(event.target as Node)) return;
    event.preventDefault();
    move(slots);
  }
  function onWheel(event: WheelEvent): void {
    const sideways = sidewaysOf(event);
    move(Math.sign(sideways) * Math.ceil(Math.abs(sideways) / SLOT_WIDTH));
  }
  function choose({ transmission: { index, start, message } }: Bar): void {
    setCursor(start);
    chooseTransmission(keyOf(nodes[message.sender - 1]), index);
  }

  return (
    <div className="timeline sequence" ref={root} onKeyDown={onKeyDown} onWheel={onWheel}>
      <div className="sequence-ruler">
        <div className="track-header">
          <span className="number ellipsis spacer">
            {instants.length > 0 ? `from ${formatTime(instants[0].time)}` : "No frames"}
          </span>
          <IconButton
            label="Earlier events"
            shortcut="A, or ←"
            icon={ChevronLeft}
            disabled={first === 0}
            onClick={() => move(2 - slotCount)}
          />
          <IconButton
            label="Later events"
            shortcut="D, or →"
            icon={ChevronRight}
            disabled={sequence.end >= rows}
            onClick={() => move(slotCount - 2)}
          />
          <ExportMenu
            name="sequence"
            label="Download the sequence"
            figure={async () =>
              (await import("../export/sequence-figure")).sequenceFigure(frames, nodes, sequence, lanes)
            }
            table={() => framesTable(frames)}
          />
        </div>
        {instants.map(({ time, count }, index) => (
          <button
            key={index}
            className={time === cursor ? "at-cursor" : ""}
            style={{ width: count * SLOT_WIDTH }}
            title={formatTime(time)}
            aria-label={`The instant ${formatTime(time)}`}
            onClick={() => setCursor(time)}
          >
            {gapBefore(instants, index)}
          </button>
        ))}
      </div>
      <div
        className="tracks"
        tabIndex={0}
        role="group"
        aria-label="Events in sequence. A, D and the arrows move along them."
      >
        <div className="lanes">
          <div>
            {lanes.map((node) => (
              <div key={node} className="track-header" style={{ height: LANE_HEIGHT }}>
                <NodeName frames={frames} node={node} />
              </div>
            ))}
          </div>
          <svg
            width={width}
            height={lanes.length * LANE_HEIGHT}
            role="img"
            aria-label={`Sequence of ${frames.series.info.path.join("/")}`}
          >
            {instants.map(({ time, first, count }, index) => (
              <rect
                key={index}
                className={`instant ${index % 2 ? "" : "shaded"} ${time === cursor ? "at-cursor" : ""}`}
                x={first * SLOT_WIDTH}
                width={count * SLOT_WIDTH}
                height="100%"
                onClick={() => setCursor(time)}
              />
            ))}
            {lanes.map((node) => (
              <line key={node} className="lifeline" x2="100%" y1={level(node)} y2={level(node)} />
            ))}
            {/* Later messages wait behind earlier ones, in the picture too. */}
            {sequence.bars.toReversed().map((bar) => (
              <SequenceBar
                key={bar.transmission.index}
                {...{ frames, bar, level }}
                isChosen={bar.transmission.message.number === chosenMessage}
                onChoose={() => choose(bar)}
              />
            ))}
            {/* This shows a wait that has no event in the stretch. */}
            {lanes.map((node) => (
              <path
                key={node}
                className="waiting"
                d={waitsOf(nodes[node - 1], instants)
                  .map((x) => `M${x} ${level(node)}h${SLOT_WIDTH}`)
                  .join("")}
              />
            ))}
            {sequence.sent.map(({ slot, node }) => (
              <circle key={slot} className="sent" cx={across(slot)} cy={level(node)} r={3.5} />
            ))}
          </svg>
        </div>
      </div>
      {chosen && <FrameDetail frames={frames} schedule={chosen} nodes={nodes} />}
    </div>
  );
}
