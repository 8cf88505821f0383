import { isSamePath } from "../../model/paths";
import { countWhile } from "../../sim/ports/search";
import { formatMeasured } from "../../text/quantities";
import { JobEvent, type RunRecord, ScheduleState, type Series, seriesKey } from "../record";
import { between } from "../sample";
import { outagesOf, stateAt, timeRunning } from "../statistics";
import type { Share } from "../tasks/job-story";
import { jobsOf, type JobTable } from "../tasks/job-table";
import type { CauseTable, Effect } from "./cause-table";
import { namesOf, sharesOf, type Step, type Whereabouts } from "./link";

/** More stretches than this are told as one. */
const MOST_STRETCHES = 12;

function stateBefore({ times, columns }: Series, time: number): ScheduleState {
  const row = countWhile(times, (other) => other < time) - 1;
  return row < 0 ? ScheduleState.Idle : (columns[0].at(row) as ScheduleState);
}

/** One job, and how it spent its time. */
export class JobSteps {
  readonly whereabouts: Whereabouts;
  private readonly number: number;
  /** Neither exists for a task that is left out of the schedule. */
  private readonly schedule: Series | undefined;
  private readonly jobs: JobTable | undefined;

  constructor(
    private readonly record: RunRecord,
    causes: CauseTable,
    readonly arrival: Effect,
  ) {
    const { path, name } = arrival;
    this.number = causes.numberOfJob(arrival);
    this.schedule = record.ofKind("schedule").find(({ info }) => info.name === name && isSamePath(info.path, path));
    this.jobs = this.schedule && jobsOf(record, this.schedule);
    const actor = `${[...path, name].join("/")}, job ${this.number + 1}`;
    this.whereabouts = { path, actor, row: this.schedule?.info, code: this.schedule?.info.origin };
  }

  /** When it last woke from a sleep, by `time`. */
  lastWaking(time: number): number | undefined {
    if (!this.schedule) return undefined;
    for (const freed of this.eventsBackFrom(JobEvent.Freed, time))
      if (stateBefore(this.schedule, freed.time) === ScheduleState.Idle) return freed.time;
    return undefined;
  }

  /** What it did from one time to another, in order. */
  between(from: number, to: number): Step[] {
    const { schedule, jobs, whereabouts } = this;
    if (to <= from) return [];
    if (!schedule || !jobs)
      return [{ ...whereabouts, kind: "running", text: "Ran or waited", detail: "It has no schedule.", until: to }];
    const release = jobs.releaseOf(this.number);
    const start = Math.max(from, Number.isNaN(release) ? to : Math.min(release, to));
    const queued: Step = { ...whereabouts, kind: "waiting", text: "Queued behind earlier jobs", until: start };
    const { times } = schedule;
    const cuts = [start];
    for (let row = times.lastAtOrBelow(start) + 1; row < times.length && times.at(row) < to; row++) {
      if (cuts.push(times.at(row)) > MOST_STRETCHES) return [queued, this.summary(schedule, jobs, start, to)];
    }
    return [queued, ...cuts.map((cut, index) => this.stretch(schedule, jobs, cut, cuts.at(index + 1) ?? to))];
  }

  private *eventsBackFrom(event: JobEvent, time: number): Generator<{ time: number; value: number }, undefined> {
    if (!this.jobs) return;
    const { times, columns } = this.jobs.series;
    const [first, end] = this.jobs.rowsOf(this.number);
    for (let row = Math.min(end - 1, times.lastAtOrBelow(time)); row >= first; row--)
      if (columns[0].at(row) === event) yield { time: times.at(row), value: columns[1].at(row) };
  }

  private lastEvent(event: JobEvent, time: number) {
    return this.eventsBackFrom(event, time).next().value;
  }

  private stretch(schedule: Series, jobs: JobTable, from: number, until: number): Step {
    const outage = outagesOf(schedule, from, until).reduce((sum, [start, end]) => sum + between(start, end), 0);
    const detail = outage > 0 ? `For ${formatMeasured(outage)} the kernel has no energy.` : undefined;
    const common = { ...this.whereabouts, detail, until };
    const state = stateAt(schedule, from);
    if (state === ScheduleState.Running) return { ...common, kind: "running", text: "Ran" };
    const runners = this.runners(schedule, jobs, from, until);
    const meanwhile = runners.length > 0 ? `The core runs ${sharesOf(runners)}.` : undefined;
    if (state !== ScheduleState.Ready) {
      const label = this.lastEvent(JobEvent.Obstructed, from)?.value;
      const text = label === undefined ? "Waited" : `The task ${jobs.series.labels[label]}`;
      return { ...common, kind: "waiting", text, detail: detail ?? meanwhile };
    }
    const isPreempted = from >= jobs.starts.at(this.number) && this.lastEvent(JobEvent.Freed, from)?.time !== from;
    const verb = isPreempted ? "Preempted by" : "Waited for";
    const text = runners.length > 0 ? `${verb} ${namesOf(runners)}` : "Waited for the processor";
    return { ...common, kind: "waiting", text, detail: detail ?? (runners.length > 1 ? meanwhile : undefined) };
  }

  private summary(schedule: Series, jobs: JobTable, from: number, until: number): Step {
    const own = { name: "this job", seconds: between(0, timeRunning(schedule, from, until)) };
    const detail = `The core runs ${sharesOf([own, ...this.runners(schedule, jobs, from, until)])}.`;
    return { ...this.whereabouts, kind: "running", text: "Ran and waited in turns", detail, until };
  }

  /** Who else had its core, the longest first. */
  private runners(schedule: Series, jobs: JobTable, from: number, to: number): Share[] {
    const isRival = (other: Series) =>
      other !== schedule && (jobsOf(this.record, other)?.coreAt(to) ?? jobs.coreAt(from)) === jobs.coreAt(from);
    return this.record
      .siblingsOf(schedule)
      .filter(isRival)
      .map((other) => ({
        name: other.info.name ?? seriesKey(other.info),
        seconds: between(0, timeRunning(other, from, to)),
      }))
      .filter(({ seconds }) => seconds > 0)
      .sort((a, b) => b.seconds - a.seconds);
  }
}
