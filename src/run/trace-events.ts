import { toTicks, TICKS_PER_SECOND } from "../sim/devs/time";
import { BROADCAST, type FrameTable } from "./frames/frame-table";
import { framesBehind } from "./frames/lookup";
import { reasonFor } from "./frames/reasons";
import { type RunRecord, SCHEDULE_STATES, ScheduleState, type Series } from "./record";
import { jobsOf, type JobTable } from "./tasks/job-table";

/** One event of the Trace Event format. Times are in microseconds. */
export interface TraceEvent {
  /** Metadata, a whole slice, an instant, and the beginning and the end of a slice that may overlap others. */
  ph: "M" | "X" | "i" | "b" | "e";
  name: string;
  pid: number;
  tid?: number;
  cat?: string;
  ts?: number;
  dur?: number;
  /** An instant's scope: its thread. */
  s?: "t";
  id2?: { local: string };
  args?: Record<string, string | number>;
}

type Thread = Required<Pick<TraceEvent, "pid" | "tid">>;

const TICKS_PER_MICROSECOND = TICKS_PER_SECOND / 1e6;

/** By way of ticks, so that 0.0011 s is 1100 and not 1100.0000000000002. */
function microseconds(to: number, from = 0): number {
  return (toTicks(to) - toTicks(from)) / TICKS_PER_MICROSECOND;
}

function* stateEvents({ times, columns, length }: Series, thread: Thread, end: number): Generator<TraceEvent> {
  for (let row = 0; row < length; row++) {
    const [state, from, to] = [columns[0].at(row), times.at(row), row + 1 < length ? times.at(row + 1) : end];
    if (state === ScheduleState.Idle || to <= from) continue;
    const [ts, dur] = [microseconds(from), microseconds(to, from)];
    yield { ph: "X", name: SCHEDULE_STATES[state], cat: "schedule", ...thread, ts, dur };
  }
}

function* jobEvents(jobs: JobTable, thread: Thread, end: number): Generator<TraceEvent> {
  for (let job = 0; job < jobs.count; job++) {
    const common = { ph: "i", s: "t", cat: "job", ...thread, args: { job: job + 1 } } as const;
    yield { ...common, name: "arrival", ts: microseconds(jobs.arrivals.at(job)) };
    if (jobs.isMissed(job, end)) yield { ...common, name: "deadline missed", ts: microseconds(jobs.deadlines.at(job)) };
  }
}

/** A node's frames can overlap, as when one is paused until its next slot, so they are not slices of its thread. */
function* frameEvents(frames: FrameTable, pid: number, end: number): Generator<TraceEvent> {
  for (let index = 0; index < frames.starts.length; index++) {
    const transmission = frames.transmission(index);
    const { message, attempt, start, stop } = transmission;
    const { number, sender, receiver, bits, priority, payload, time } = message;
    const outcomes = frames
      .outcomesOf(index)
      .map((outcome) => `node ${outcome.node}: ${reasonFor(frames, transmission, outcome)}`);
    const name = `node ${sender} to ${receiver === BROADCAST ? "all" : receiver}`;
    const common = { name, cat: "frame", pid, tid: pid + sender, id2: { local: String(index) } };
    const args = { message: number + 1, attempt, bits, priority, payload, "waited (µs)": microseconds(start, time) };
    yield { ph: "b", ...common, ts: microseconds(start), args: { ...args, outcome: outcomes.join("; ") || "pending" } };
    yield { ph: "e", ...common, ts: microseconds(Number.isNaN(stop) ? end : stop) };
  }
}

/** A kernel or a network is a process, and each of its tasks or nodes a thread. */
export function* traceEvents(record: RunRecord, end: number): Generator<TraceEvent> {
  // Processes and threads share one range of numbers, as they do on the systems that Perfetto is made for.
  let lastId = 0;
  for (const schedules of record.groupsOfKind("schedule")) {
    const pid = ++lastId;
    yield { ph: "M", name: "process_name", pid, args: { name: schedules[0].info.path.join("/") } };
    for (const schedule of schedules) {
      const [thread, jobs] = [{ pid, tid: ++lastId }, jobsOf(record, schedule)];
      yield { ph: "M", name: "thread_name", ...thread, args: { name: schedule.info.name ?? "" } };
      yield* stateEvents(schedule, thread, Math.min(end, schedule.cutAt));
      if (jobs) yield* jobEvents(jobs, thread, end);
    }
    const frames = framesBehind(record, schedules[0]);
    if (frames) yield* frameEvents(frames, pid, Math.min(end, frames.series.cutAt));
  }
}

/** The file that Perfetto opens, in small pieces, since the whole can be longer than a string may be. */
export function* traceEventsJson(record: RunRecord, end: number): Generator<string> {
  let separator = "\n";
  yield '{"displayTimeUnit":"ns","traceEvents":[';
  for (const event of traceEvents(record, end)) {
    yield separator + JSON.stringify(event);
    separator = ",\n";
  }
  yield "\n]}\n";
}
