import type { RunRecord } from "../../run/record";
import { bringIntoView, fit, measure, pan, showRange, useView, visibleSpan, zoom } from "./view";

const ZOOM_STEP = 1.5;
const PAN_STEP = 0.15;

/** The nearest time before or after `time` at which something happened to a job, or a stepwise value was recorded. */
function neighbouringEvent(record: RunRecord, time: number, direction: -1 | 1): number | undefined {
  let nearest: number | undefined;
  for (const { times, info } of record.series) {
    if (info.kind === "gauge" || !info.columns.every(({ held }) => held)) continue;
    let row = times.lastAtOrBelow(time) + Math.max(direction, 0);
    while (direction < 0 && row >= 0 && times.at(row) >= time) row--;
    if (row < 0 || row >= times.length) continue;
    if (nearest === undefined || (times.at(row) - nearest) * direction < 0) nearest = times.at(row);
  }
  return nearest;
}

/** `time`, or an event that lies within `reach` of it. */
export function snapToEvent(record: RunRecord, time: number, reach: number): number {
  const near = [neighbouringEvent(record, time, 1), neighbouringEvent(record, time + reach * 1e-6, -1)];
  const distance = (event: number | undefined) => Math.abs((event ?? Infinity) - time);
  return near.filter((event) => distance(event) <= reach).sort((a, b) => distance(a) - distance(b))[0] ?? time;
}

function goToEvent(record: RunRecord, direction: -1 | 1, end: number): void {
  const { cursor, span } = useView.getState();
  const [from, to] = visibleSpan(span, end);
  const time = neighbouringEvent(record, cursor ?? (direction > 0 ? from : to), direction);
  if (time !== undefined) useView.setState({ cursor: time, hover: undefined });
}

/** Measures from the cursor, to one event further than before. */
function measureToEvent(record: RunRecord, direction: -1 | 1, end: number): void {
  const { cursor, range, span } = useView.getState();
  const anchor = cursor ?? range?.[0] ?? visibleSpan(span, end)[0];
  const loose = range?.includes(anchor) ? range[range[0] === anchor ? 1 : 0] : anchor;
  const time = neighbouringEvent(record, loose, direction);
  if (time === undefined) return;
  measure(anchor, time);
  bringIntoView(time, end);
}

/** The range goes first, so that the cursor can stay. */
function clear(): void {
  useView.setState(({ range }) => (range ? { range: undefined } : { cursor: undefined, chosenRow: undefined }));
}

/** What a key does on the timeline, if anything. */
export function actionOfKey(
  { key, shiftKey }: { key: string; shiftKey: boolean },
  record: RunRecord,
  end: number,
): (() => void) | undefined {
  const toEvent = shiftKey ? measureToEvent : goToEvent;
  const actions: Partial<Record<string, () => void>> = {
    w: () => zoom(1 / ZOOM_STEP, end),
    s: () => zoom(ZOOM_STEP, end),
    a: () => pan(-PAN_STEP, end),
    d: () => pan(PAN_STEP, end),
    f: fit,
    z: () => showRange(end),
    arrowleft: () => toEvent(record, -1, end),
    arrowright: () => toEvent(record, 1, end),
    escape: clear,
  };
  return actions[key.toLowerCase()];
}
