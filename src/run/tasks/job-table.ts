import { Column } from "../column";
import { JobEvent, type RunRecord, type Series } from "../record";
import { between, Sample } from "../sample";

/** A job that is killed at its deadline was not finished there. */
export function endsLate(end: number, deadline: number, wasKilled: boolean): boolean {
  return wasKilled ? end >= deadline : end > deadline;
}

/**
 * The jobs of one task or handler, numbered from 0, put together from its `jobs` series. They end in the order in which
 * they arrive, so the first that has not ended is the present one. A time that has not come yet is NaN.
 */
export class JobTable {
  readonly arrivals = new Column();
  readonly deadlines = new Column();
  readonly starts = new Column();
  /** Only of those that have ended. */
  readonly ends = new Column();
  readonly executionTimes = new Column();
  readonly killed = new Set<number>();
  /** The deadlines that ended jobs have missed, ascending. */
  readonly missedDeadlines = new Column();

  readonly startLatency = new Sample();
  readonly inputOutputLatency = new Sample();
  readonly response = new Sample();

  shortestGap = Infinity;
  longestExecution = 0;
  /** Its place in a fixed order, once it has had one. */
  standing: { isHandler: boolean; key: number } | undefined = undefined;
  /** The first way in which it has had to wait, and the first reason why analysis does not hold for its kernel. */
  obstruction: string | undefined = undefined;
  irregularity: string | undefined = undefined;

  private readonly coreTimes = new Column();
  private readonly cores = new Column();
  /** For each ended job, the row of its end. */
  private readonly lastRows = new Column();
  private rowsRead = 0;

  constructor(readonly series: Series) {}

  get count(): number {
    return this.arrivals.length;
  }

  /** Takes in the rows that have come since the last call. */
  catchUp(): this {
    const { times, columns } = this.series;
    for (; this.rowsRead < times.length; this.rowsRead++) {
      const row = this.rowsRead;
      this.take(times.at(row), columns[0].at(row) as JobEvent, columns[1].at(row));
    }
    return this;
  }

  endOf(job: number, ifUnfinished = NaN): number {
    return job < this.ends.length ? this.ends.at(job) : ifUnfinished;
  }

  releaseOf(job: number): number {
    return job === 0 ? this.arrivals.at(0) : Math.max(this.arrivals.at(job), this.endOf(job - 1));
  }

  /** The job under way at `time`, or else the last before it. */
  jobAt(time: number): number | undefined {
    const job = Math.min(this.ends.lastAtOrBelow(time) + 1, this.arrivals.lastAtOrBelow(time));
    return job < 0 ? undefined : job;
  }

  /** 0 before it has had a job. */
  coreAt(time: number): number {
    const row = this.coreTimes.lastAtOrBelow(time);
    return row < 0 ? 0 : this.cores.at(row);
  }

  /** The rows of the series in which the job was the present one. */
  rowsOf(job: number): [first: number, end: number] {
    if (job > this.ends.length) return [0, 0];
    return [
      job === 0 ? 0 : this.lastRows.at(job - 1) + 1,
      job < this.ends.length ? this.lastRows.at(job) : this.rowsRead,
    ];
  }

  /** Whether it was not finished at its deadline, in a run that has reached `now`. */
  isMissed(job: number, now: number): boolean {
    const deadline = this.deadlines.at(job);
    if (job >= this.ends.length) return deadline <= now && deadline < this.series.cutAt;
    return endsLate(this.ends.at(job), deadline, this.killed.has(job));
  }

  /** The deadlines that jobs which have not ended have missed. */
  overdue(now: number): number[] {
    const found: number[] = [];
    for (let job = this.ends.length; job < this.count; job++)
      if (this.isMissed(job, now)) found.push(this.deadlines.at(job));
    return found;
  }

  private take(time: number, event: JobEvent, value: number): void {
    const job = this.ends.length;
    switch (event) {
      case JobEvent.Arrival:
        if (this.count > 0)
          this.shortestGap = Math.min(this.shortestGap, between(this.arrivals.at(this.count - 1), time));
        this.arrivals.push(time);
        this.deadlines.push(value);
        return this.starts.push(NaN);
      case JobEvent.Deadline:
        return this.deadlines.set(job, value);
      case JobEvent.Start:
        this.starts.set(job, time);
        return this.startLatency.add(job, between(this.arrivals.at(job), time));
      case JobEvent.Latency:
        return this.inputOutputLatency.add(job, value);
      case JobEvent.End:
      case JobEvent.Kill:
        return this.end(job, time, value, event === JobEvent.Kill);
      case JobEvent.Obstructed:
        this.obstruction ??= this.series.labels[value];
        return;
      case JobEvent.Irregular:
        this.irregularity ??= this.series.labels[value];
        return;
      case JobEvent.Core:
        this.coreTimes.push(time);
        return this.cores.push(value);
      case JobEvent.TaskKey:
      case JobEvent.HandlerKey:
        this.standing = { isHandler: event === JobEvent.HandlerKey, key: value };
        return;
      case JobEvent.Freed:
        return;
    }
  }

  private end(job: number, time: number, executionTime: number, wasKilled: boolean): void {
    this.ends.push(time);
    this.lastRows.push(this.rowsRead);
    this.executionTimes.push(executionTime);
    this.longestExecution = Math.max(this.longestExecution, executionTime);
    if (wasKilled) this.killed.add(job);
    else this.response.add(job, between(this.arrivals.at(job), time));
    if (this.isMissed(job, time)) this.missedDeadlines.insert(this.deadlines.at(job));
  }
}

const tables = new WeakMap<Series, JobTable | undefined>();

/** The jobs behind a task's schedule, up to date, if the run has recorded them. */
export function jobsOf(record: RunRecord, schedule: Series): JobTable | undefined {
  if (!tables.has(schedule)) {
    const next = record.series.at(schedule.index + 1);
    tables.set(schedule, next?.info.kind === "jobs" ? new JobTable(next) : undefined);
  }
  return tables.get(schedule)?.catchUp();
}
