import { formatTime } from "../../text/quantities";
import { transmissionAt, framesBehind } from "../frames/lookup";
import { type RunRecord, ScheduleState, type Series, type SeriesInfo, seriesKey } from "../record";
import { jobsOf } from "../tasks/job-table";
import { isLatencyLog } from "./latencies";

/** What the user points at. `transmission` chooses among a node's frames that share an instant. */
export type Subject =
  { series: Series; column?: number; transmission?: number; time: number } | { path: readonly string[]; time: number };

/** The same in terms that hold for every run of the model. A replay must reach `until` to answer it. */
export type Question = { until: number; path: readonly string[] } & (
  | { kind: "write"; name: string; column?: number }
  | { kind: "job"; task: string; job: number; ending: "Finished" | "Killed" | "Went to sleep" | "Not finished yet" }
  | { kind: "frame"; message: number }
  | { kind: "stamp"; log: SeriesInfo; age: number }
);

/** Why there is no chain to tell, in a sentence. */
export interface Refusal {
  kind: "refusal";
  reason: string;
}

export const refusal = (reason: string): Refusal => ({ kind: "refusal", reason });

/** A stepwise column can stay as it is while its drivers are written, as behind a saturation. */
function lastChange({ times, columns, info }: Series, column: number | undefined, time: number): number {
  const asked = columns.filter((_, index) => column === undefined || index === column);
  let row = times.lastAtOrBelow(time);
  if (row < 0 || info.columns.some(({ held }, index) => !held && asked.includes(columns[index]))) return time;
  while (row > 0 && asked.every((values) => Object.is(values.at(row), values.at(row - 1)))) row--;
  return times.at(row);
}

/** When the task began the sleep that it is in at `time`, or else its next. */
function sleepAround({ times, columns }: Series, time: number): number | undefined {
  for (let row = Math.max(0, times.lastAtOrBelow(time)); row < times.length; row++)
    if (columns[0].at(row) === ScheduleState.Idle) return times.at(row);
  return undefined;
}

function aboutStamp({ times, columns, info }: Series, time: number): Question | Refusal {
  const last = times.lastAtOrBelow(time);
  if (last < 0) return refusal(`No stamp has reached ${seriesKey(info)} by this time.`);
  // Of several in one instant, the oldest.
  let age = 0;
  for (let row = last; row >= 0 && times.at(row) === times.at(last); row--) age = Math.max(age, columns[0].at(row));
  return { kind: "stamp", path: info.path, log: info, age, until: times.at(last) };
}

/** Reads a subject in the record of a run that has reached `now`. */
export function questionOf(record: RunRecord, subject: Subject, now: number): Question | Refusal {
  const time = Math.min(subject.time, now);
  if ("path" in subject) return { kind: "write", path: subject.path, name: subject.path.join("/"), until: time };
  const { series, column } = subject;
  const { info } = series;
  const { path, name = "", node } = info;
  if (time > series.cutAt)
    return refusal(`${seriesKey(info)} is recorded only up to ${formatTime(series.cutAt)}, when the record was full.`);
  if (isLatencyLog(info)) return aboutStamp(series, time);
  if (info.kind === "signal") {
    const label = column === undefined ? seriesKey(info) : info.columns[column].label;
    return { kind: "write", path, name: label, column, until: lastChange(series, column, time) };
  }
  if (info.kind !== "schedule")
    return refusal("A log's values have no recorded causes. Ask about a signal, a job, a frame or a stamp.");

  const frames = framesBehind(record, series);
  if (frames && node !== undefined) {
    const index = subject.transmission ?? transmissionAt(frames, node, time);
    if (index === undefined) return refusal(`${seriesKey(info)} has put nothing on the medium by this time.`);
    const { message } = frames.transmission(index);
    const outcomes = frames.transmissionsOf(message.number).flatMap((attempt) => frames.outcomesOf(attempt.index));
    const settled = outcomes.filter(({ isFinal }) => isFinal);
    const isSettled = settled.length >= frames.addresseesOf(message).length;
    const until = isSettled ? settled.reduce((latest, outcome) => Math.max(latest, outcome.time), message.time) : now;
    return { kind: "frame", path, message: message.number, until };
  }
  const jobs = jobsOf(record, series);
  const job = jobs?.jobAt(time);
  if (!jobs || job === undefined) return refusal(`${seriesKey(info)} has had no job by this time.`);
  // A task that loops for ever has one job, of which the round between two sleeps is meant.
  const sleep = job >= jobs.ends.length ? sleepAround(series, time) : undefined;
  if (sleep !== undefined && sleep > jobs.releaseOf(job))
    return { kind: "job", path, task: name, job, ending: "Went to sleep", until: sleep };
  const ending = job >= jobs.ends.length ? "Not finished yet" : jobs.killed.has(job) ? "Killed" : "Finished";
  return { kind: "job", path, task: name, job, ending, until: jobs.endOf(job, now) };
}
