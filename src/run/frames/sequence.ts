import { FrameEvent } from "../../sim/ports/records";
import { type FrameTable, isMishap, type Outcome, type Transmission } from "./frame-table";

/** A stretch of a network's events, each in a slot of its own whatever time lies between them. */
export interface Sequence {
  /** For each slot: its time, and the row of the series at which it starts. */
  slots: { time: number; row: number }[];
  /** The row after the last slot. */
  end: number;
  sent: { slot: number; node: number }[];
  /** A slot is −1 if that was before the stretch, and infinite if it is after. */
  bars: Bar[];
}

export interface Bar {
  transmission: Transmission;
  /** Since when the message has waited for this transmission. */
  queued: number;
  start: number;
  stop: number;
  pauses: [from: number, to: number][];
  outcomes: (Outcome & { slot: number })[];
}

const isOutcome = (event: FrameEvent) => event === FrameEvent.Outcome || event === FrameEvent.Unreached;

/** One transmission's outcomes of one instant share a slot, and a back-off needs none. */
function takesSlot(frames: FrameTable, row: number): boolean {
  const [event, { times }] = [frames.eventAt(row), frames.series];
  if (!isOutcome(event)) return event !== FrameEvent.Backoff;
  const continues =
    isOutcome(frames.eventAt(row - 1)) && frames.transmissionOfRow(row - 1) === frames.transmissionOfRow(row);
  return !continues || times.at(row - 1) !== times.at(row);
}

/** The row that starts the slot this many before, or after, that of `row`. */
export function rowAfterSlots(frames: FrameTable, row: number, slots: number): number {
  const direction = Math.sign(slots);
  let found = row;
  for (
    let [left, next] = [Math.abs(slots), row + direction];
    left > 0 && next >= 0 && next < frames.series.length;
    next += direction
  ) {
    if (takesSlot(frames, next)) [found, left] = [next, left - 1];
  }
  return found;
}

/** The first row of the first instant at or after the time, or of the last instant if there is none. */
export function rowAt({ series: { times } }: FrameTable, time: number): number {
  let row = times.lastAtOrBelow(time);
  if (row + 1 < times.length && (row < 0 || times.at(row) < time)) row++;
  while (row > 0 && times.at(row - 1) === times.at(row)) row--;
  return Math.max(row, 0);
}

export function sequenceFrom(frames: FrameTable, first: number, slotCount: number): Sequence {
  const { times, columns } = frames.series;
  const sequence: Sequence = { slots: [], end: first, sent: [], bars: [] };
  const [bars, waitingSince] = [new Map<number, Bar>(), new Map<number, number>()];
  function barOf(index: number): Bar {
    const transmission = frames.transmission(index);
    const bar = bars.get(index) ?? {
      transmission,
      queued: waitingSince.get(transmission.message.number) ?? -1,
      start: -1,
      stop: -1,
      pauses: [],
      outcomes: [],
    };
    bars.set(index, bar);
    return bar;
  }
  for (let row = first; row < times.length; sequence.end = ++row) {
    if (takesSlot(frames, row)) {
      if (sequence.slots.length === slotCount) break;
      sequence.slots.push({ time: times.at(row), row });
    }
    const [slot, event, message] = [sequence.slots.length - 1, frames.eventAt(row), columns[1].at(row)];
    if (event === FrameEvent.Sent) sequence.sent.push({ slot, node: frames.message(message).sender });
    if (event === FrameEvent.Sent || event === FrameEvent.Stop) waitingSince.set(message, slot);
    if (event === FrameEvent.Sent || event === FrameEvent.Backoff) continue;
    const bar = barOf(frames.transmissionOfRow(row));
    if (event === FrameEvent.Start) Object.assign(bar, { start: slot, stop: Infinity });
    else if (event === FrameEvent.Stop) bar.stop = slot;
    else if (!isOutcome(event)) {
      bar.stop = Infinity;
      bar.pauses.push(event === FrameEvent.Pause ? [slot, Infinity] : [bar.pauses.pop()?.[0] ?? -1, slot]);
    } else if (event === FrameEvent.Outcome) {
      const outcome = frames.outcomeAt(row);
      if (outcome.fate === "delivered" || isMishap(bar.transmission.message, outcome.fate))
        bar.outcomes.push({ ...outcome, slot });
    }
  }
  for (const bar of awaitedBars(frames, waitingSince, sequence, bars)) bars.set(bar.transmission.index, bar);
  sequence.bars = [...spanningBars(frames, sequence, bars), ...bars.values()];
  return sequence;
}

/** Transmissions that begin before the stretch and end after it. */
function spanningBars(frames: FrameTable, { slots }: Sequence, seen: ReadonlyMap<number, Bar>): Bar[] {
  if (slots.length === 0) return [];
  const [from, to] = [slots[0].time, slots[slots.length - 1].time];
  return frames.nodes.flatMap(({ starts, transmissions }) => {
    const row = starts.lastAtOrBelow(from);
    const transmission =
      row < 0 || seen.has(transmissions.at(row)) ? undefined : frames.transmission(transmissions.at(row));
    return transmission && !(transmission.stop <= to)
      ? [{ transmission, queued: -1, start: -1, stop: Infinity, pauses: [], outcomes: [] }]
      : [];
  });
}

/** Transmissions after the stretch, for which a message begins to wait within it. */
function awaitedBars(
  frames: FrameTable,
  waitingSince: ReadonlyMap<number, number>,
  { slots }: Sequence,
  seen: ReadonlyMap<number, Bar>,
): Bar[] {
  return [...waitingSince].flatMap(([message, queued]) => {
    const transmission = frames
      .transmissionsOf(message)
      .find(({ index, start }) => !seen.has(index) && start >= slots[slots.length - 1].time);
    return transmission ? [{ transmission, queued, start: Infinity, stop: Infinity, pauses: [], outcomes: [] }] : [];
  });
}
