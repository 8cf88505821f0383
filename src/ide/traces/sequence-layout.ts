import type { Bar, Sequence } from "../../run/frames/sequence";
import { ScheduleState, type Series } from "../../run/record";
import { between } from "../../run/sample";
import { stateAt } from "../../run/statistics";
import { formatDuration } from "../../text/quantities";

// Where the parts of a sequence stand, on the screen and in a figure.

export const SLOT_WIDTH = 32;
export const LANE_HEIGHT = 28;
export const BAR_HEIGHT = 12;

/** The slots that share a time. */
interface Instant {
  time: number;
  first: number;
  count: number;
}

export const across = (slot: number) => Math.min(slot + 0.5, 1000) * SLOT_WIDTH;
export const levelOf = (lanes: readonly number[], node: number) => (lanes.indexOf(node) + 0.5) * LANE_HEIGHT;
export const crossPath = (x: number, y: number) => `M${x - 4} ${y - 4}l8 8m0 -8l-8 8`;

export function instantsOf({ slots }: Sequence): Instant[] {
  const instants: Instant[] = [];
  slots.forEach(({ time }, first) => {
    const last = instants.at(-1);
    if (last?.time === time) last.count++;
    else instants.push({ time, first, count: 1 });
  });
  return instants;
}

/** The time since the instant before, in as many digits as there is room for. */
export function gapBefore(instants: readonly Instant[], index: number): string {
  const { time, count } = instants[index];
  return index === 0 ? "" : `+${formatDuration(between(instants[index - 1].time, time), count > 1 ? 4 : 2)}`;
}

/** The left ends of the stretches between instants in which the node waits. Each is a slot wide. */
export function waitsOf(schedule: Series, instants: readonly Instant[]): number[] {
  const waits = instants.filter(({ time }) => stateAt(schedule, time) === ScheduleState.Waiting);
  return waits.map(({ first, count }) => across(first + count - 1));
}

/** The parts of a bar, from the bottom up. */
export function stretchesOf({
  transmission,
  queued,
  start,
  stop,
  pauses,
}: Bar): { x: number; width: number; isSending: boolean }[] {
  const stretch = (from: number, to: number, isSending = false) => ({
    x: across(from),
    width: across(to) - across(from),
    isSending,
  });
  return [
    stretch(Math.min(queued, start), start),
    stretch(start, stop, transmission.attempt > 0),
    ...pauses.map(([from, to]) => stretch(from, to)),
  ];
}
