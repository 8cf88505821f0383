import { type Ticks, toSeconds } from "../devs/time";
import type { SeriesWriter } from "../ports/recorder";
import { JobEvent } from "../ports/records";
import type { Activity, Job, JobListener } from "./activity";
import type { Scheduler } from "./scheduler";
import { Task } from "./task";

/** Records what a schedule does not show of one task's or handler's jobs. It only looks. */
export class Journal implements JobListener {
  private readonly row = new Float64Array(2);
  private readonly irregularities = new Set<string>();
  /** The present job's deadline, if it is known to be the one last recorded. */
  private deadline: Ticks | undefined = undefined;
  private standing: { core: number; key: number } | undefined = undefined;
  private startTime: Ticks = 0;
  private inputTime: Ticks | undefined = undefined;
  private outputTime: Ticks | undefined = undefined;

  constructor(
    private readonly scheduler: Scheduler,
    private readonly activity: Activity,
    private readonly series: SeriesWriter,
  ) {}

  arrived(job: Job): void {
    const { activity } = this;
    const deadline = activity instanceof Task ? activity.deadlineFor(job) : Infinity;
    if (!activity.job) this.deadline = deadline;
    this.write(JobEvent.Arrival, this.trueSeconds(deadline));
  }

  released(): void {
    this.inputTime = this.outputTime = undefined;
    this.deadlineMayHaveMoved();
  }

  deadlineMayHaveMoved(): void {
    const { activity } = this;
    if (!(activity instanceof Task) || !activity.job || activity.isEnding || activity.ownDeadline === this.deadline)
      return;
    this.deadline = activity.ownDeadline;
    this.write(JobEvent.Deadline, this.trueSeconds(this.deadline));
  }

  placed(): void {
    const { activity, standing } = this;
    const core = activity.core.number;
    const isTask = activity instanceof Task;
    const policy = this.scheduler.requirePolicy();
    const key = !isTask ? activity.priority : policy.isFixed ? policy.keyOf(activity) : 0;
    if (standing?.core === core && standing.key === key) return;
    if (standing?.core !== core) this.write(JobEvent.Core, core);
    if (!standing) this.write(isTask ? JobEvent.TaskKey : JobEvent.HandlerKey, key);
    else this.irregular(standing.core === core ? "changes or inherits a priority" : "changes cores");
    this.standing = { core, key };
  }

  gotCore(_job: Job, isStart: boolean): void {
    if (!this.activity.isPreemptible) this.irregular("is non-preemptible");
    if (!isStart) return;
    this.startTime = this.scheduler.now;
    this.write(JobEvent.Start, 0);
  }

  obstructed(description: string): void {
    this.writeText(JobEvent.Obstructed, description);
  }

  freed(): void {
    this.write(JobEvent.Freed, 0);
  }

  /** Something that response-time analysis does not allow for, and that affects other tasks too. */
  irregular(description: string): void {
    if (this.irregularities.has(description)) return;
    this.irregularities.add(description);
    this.writeText(JobEvent.Irregular, description);
  }

  readInput(): void {
    this.inputTime ??= this.scheduler.now;
  }

  wroteOutput(): void {
    this.outputTime = this.scheduler.now;
  }

  ended(_job: Job, wasKilled: boolean): void {
    const { inputTime, outputTime } = this;
    if (!wasKilled && (inputTime !== undefined || outputTime !== undefined)) {
      const [from, to] = [inputTime ?? this.startTime, outputTime ?? this.scheduler.now];
      // A job that writes before it reads acts on the sample of an earlier one.
      this.write(JobEvent.Latency, to >= from ? toSeconds(to - from) : NaN);
    }
    this.write(wasKilled ? JobEvent.Kill : JobEvent.End, toSeconds(this.activity.timeOnCore));
    this.deadline = undefined;
  }

  private trueSeconds(reading: Ticks): number {
    return toSeconds(this.scheduler.clock.trueTimeOf(reading));
  }

  private writeText(event: JobEvent, text: string): void {
    this.write(event, this.series.numberOf(text));
  }

  private write(event: JobEvent, value: number): void {
    this.row[0] = event;
    this.row[1] = value;
    this.series.appendRow(this.scheduler.now, this.row);
  }
}
