import type { TaskStatistic } from "../../model/metrics";
import { type Seconds, type Ticks, toSeconds } from "../../sim/devs/time";
import { Fifo } from "../../sim/ports/fifo";
import type { Recorder } from "../../sim/ports/recorder";
import { JobEvent, ScheduleState } from "../../sim/ports/records";
import { Tally } from "../sample";
import { endsLate } from "../tasks/job-table";
import { Occupancy } from "./occupancy";

interface OpenJob {
  arrival: Ticks;
  deadline: Seconds;
}

/** The statistics of one task or handler, for the jobs that arrive from `start` on. It keeps only the jobs that have not ended. */
export class TaskMeter {
  private readonly open = new Fifo<OpenJob>();
  private present: OpenJob | undefined;
  private readonly counts = { jobs: 0, ended: 0, missed: 0, killed: 0 };
  private readonly startLatency = new Tally();
  private readonly inputOutputLatency = new Tally();
  private readonly response = new Tally();
  private readonly running: Occupancy;

  constructor(
    recorder: Recorder,
    path: readonly string[],
    name: string,
    private readonly start: Ticks,
  ) {
    const running = (this.running = new Occupancy(start));
    let [hasCore, hasEnergy] = [false, true];
    recorder.watch({ kind: "schedule", path, name }, (time, row) => {
      hasCore = row[0] === ScheduleState.Running;
      running.set(time, hasCore && hasEnergy);
    });
    recorder.watch({ kind: "outages", path }, (time, row) => {
      hasEnergy = row[0] === 0;
      running.set(time, hasCore && hasEnergy);
    });
    recorder.watch({ kind: "jobs", path, name }, (time, row) => this.take(time, row[0] as JobEvent, row[1]));
  }

  /** Only once: it uses up the open jobs. */
  finish(end: Ticks): Record<TaskStatistic, number> {
    const { counts, response, startLatency, inputOutputLatency } = this;
    let overdue = 0;
    for (let job = this.present; job; job = this.open.shift())
      if (job.arrival >= this.start && job.deadline <= toSeconds(end)) overdue++;
    const misses = counts.missed + overdue;
    return {
      jobs: counts.jobs,
      misses,
      missShare: misses / (counts.ended + overdue),
      killed: counts.killed,
      load: this.running.shareUntil(end),
      leastResponse: response.least,
      meanResponse: response.mean,
      worstResponse: response.most,
      responseJitter: response.spread,
      meanStartLatency: startLatency.mean,
      worstStartLatency: startLatency.most,
      startJitter: startLatency.spread,
      meanInputOutputLatency: inputOutputLatency.mean,
      worstInputOutputLatency: inputOutputLatency.most,
      inputOutputJitter: inputOutputLatency.spread,
    };
  }

  private take(time: Ticks, event: JobEvent, value: number): void {
    const { present: job, counts } = this;
    if (event === JobEvent.Arrival) {
      if (time >= this.start) counts.jobs++;
      if (job) this.open.push({ arrival: time, deadline: value });
      else this.present = { arrival: time, deadline: value };
      return;
    }
    const hasEnded = event === JobEvent.End || event === JobEvent.Kill;
    if (hasEnded) this.present = this.open.shift();
    if (!job || job.arrival < this.start) return;
    if (event === JobEvent.Deadline) job.deadline = value;
    else if (event === JobEvent.Start) this.startLatency.note(toSeconds(time - job.arrival));
    else if (event === JobEvent.Latency) this.inputOutputLatency.note(value);
    else if (hasEnded) {
      const wasKilled = event === JobEvent.Kill;
      counts.ended++;
      if (wasKilled) counts.killed++;
      else this.response.note(toSeconds(time - job.arrival));
      if (endsLate(toSeconds(time), job.deadline, wasKilled)) counts.missed++;
    }
  }
}
