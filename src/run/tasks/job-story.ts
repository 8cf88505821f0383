import { JobEvent, type RunRecord, type Series } from "../record";
import { between } from "../sample";
import { type Interval, outagesOf, timeRunning } from "../statistics";
import { jobsOf, type JobTable } from "./job-table";

export interface Share {
  name: string;
  seconds: number;
}

/** Where a job's time went while it did not run. Each list has the longest first. */
export interface JobStory {
  /** Behind the task's earlier jobs. */
  queued: number;
  withoutEnergy: number;
  /** Who had its core while it was ready: before it started, and after. */
  delayedBy: Share[];
  preemptedBy: Share[];
  /** Each name completes "The task …". */
  obstructions: (Share & { meanwhile: Share[] })[];
}

function lengthOf(intervals: readonly Interval[]): number {
  return intervals.reduce((sum, [from, to]) => sum + between(from, to), 0);
}

function longestFirst<Item extends Share>(shares: Item[]): Item[] {
  return shares.filter(({ seconds }) => seconds > 0).sort((a, b) => b.seconds - a.seconds);
}

/** Cuts the time from a job's release to `end` into pieces, by what kept it from the ready order, if anything. */
function piecesOf(jobs: JobTable, job: number, end: number): Map<string | undefined, Interval[]> {
  const { times, columns, labels } = jobs.series;
  const pieces = new Map<string | undefined, Interval[]>();
  let [since, obstruction]: [number, string?] = [jobs.releaseOf(job)];
  const cutAt = (time: number) => {
    if (time > since && !pieces.get(obstruction)?.push([since, time])) pieces.set(obstruction, [[since, time]]);
    since = time;
  };
  for (let [row, lastRow] = jobs.rowsOf(job); row < lastRow; row++) {
    const event = columns[0].at(row);
    if (event !== JobEvent.Obstructed && event !== JobEvent.Freed) continue;
    cutAt(times.at(row));
    obstruction = event === JobEvent.Freed ? undefined : labels[columns[1].at(row)];
  }
  cutAt(end);
  return pieces;
}

/** Of a job that has been released, in a run that has reached `now`. */
export function storyOf(record: RunRecord, schedule: Series, jobs: JobTable, job: number, now: number): JobStory {
  const others = record.siblingsOf(schedule).filter((other) => other !== schedule);
  const end = jobs.endOf(job, Math.min(now, schedule.cutAt));
  const start = Number.isNaN(jobs.starts.at(job)) ? end : jobs.starts.at(job);

  function runnersIn(intervals: readonly Interval[]): Share[] {
    const shares = others.map((other) => {
      const theirs = jobsOf(record, other);
      const seconds = intervals.reduce((sum, [from, to]) => {
        if (to <= from || (theirs && theirs.coreAt(to) !== jobs.coreAt(from))) return sum;
        return sum + timeRunning(other, from, to);
      }, 0);
      return { name: other.info.name ?? "", seconds: between(0, seconds) };
    });
    return longestFirst(shares);
  }

  const pieces = piecesOf(jobs, job, end);
  const free = pieces.get(undefined) ?? [];
  const obstructions = [...pieces].flatMap(([name, intervals]) => {
    return name === undefined ? [] : { name, seconds: lengthOf(intervals), meanwhile: runnersIn(intervals) };
  });
  return {
    queued: between(jobs.arrivals.at(job), jobs.releaseOf(job)),
    withoutEnergy: lengthOf(outagesOf(schedule, jobs.releaseOf(job), end)),
    delayedBy: runnersIn(free.map(([from, to]) => [from, Math.min(to, start)])),
    preemptedBy: runnersIn(free.map(([from, to]) => [Math.max(from, start), to])),
    obstructions: longestFirst(obstructions),
  };
}
