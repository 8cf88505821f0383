import type { RunRecord } from "../../run/record";
import { fit, pan, useView, visibleSpan, zoom } from "./view";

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
  if (time === undefined) return;
  useView.setState({ cursor: time, hover: undefined });
  if (time < from || time > to) pan((time - from) / (to - from) - 0.5, end);
}

/** What a key does on the timeline, if anything. */
export function actionOfKey(key: string, record: RunRecord, end: number): (() => void) | undefined {
  const actions: Partial<Record<string, () => void>> = {
    w: () => zoom(1 / ZOOM_STEP, end),
    s: () => zoom(ZOOM_STEP, end),
    a: () => pan(-PAN_STEP, end),
    d: () => pan(PAN_STEP, end),
    f: fit,
    arrowleft: () => goToEvent(record, -1, end),
    arrowright: () => goToEvent(record, 1, end),
    escape: () => useView.setState({ cursor: undefined, chosenRow: undefined }),
  };
  return actions[key.toLowerCase()];
}
