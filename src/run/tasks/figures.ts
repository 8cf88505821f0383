import { type LogValue, type RunRecord, type Series, seriesKey } from "../record";
import { loadOf } from "../statistics";
import { jobsOf, type JobTable } from "./job-table";
import { type Bound, responseBound } from "./response-time";

export interface TaskFigures {
  schedule: Series;
  load: number;
  /** Undefined for the kernel's own work. */
  jobs: JobTable | undefined;
  misses: number;
  /** Worked out when asked for, since it looks at all the kernel's tasks. */
  bound: () => Bound;
}

/** The three kinds of jitter, each the spread of one latency. */
export const JITTERS = [
  { name: "Start jitter", of: "startLatency", meaning: "from arrival to start" },
  { name: "Input-output jitter", of: "inputOutputLatency", meaning: "from input to output" },
  { name: "Response jitter", of: "response", meaning: "from arrival to end" },
] as const;

/** The statistics of every task and handler, from the start of the run until `now`. */
export function taskFigures(record: RunRecord, now: number): TaskFigures[] {
  return record.groupsOfKind("schedule").flatMap((schedules) => {
    const { processor } = schedules[0].info;
    if (!processor) return [];
    const tables = new Map<string, JobTable>();
    return schedules.map((schedule) => {
      const jobs = jobsOf(record, schedule);
      if (jobs) tables.set(schedule.info.name ?? "", jobs);
      return {
        schedule,
        jobs,
        load: loadOf(schedule, now),
        misses: jobs ? jobs.missedDeadlines.length + jobs.overdue(now).length : 0,
        bound: () => (jobs ? responseBound(jobs, tables, processor) : { reason: "it is the kernel's own work" }),
      };
    });
  });
}

export const TASK_CSV_HEADER = [
  ...["task", "load", "jobs", "misses"],
  ...["least response", "mean response", "most response", "response bound", ...JITTERS.map(({ name }) => name)].map(
    (name) => `${name.toLowerCase()} (s)`,
  ),
];

/** What is not known is empty. */
export function taskCsvRow({ schedule, load, jobs, misses, bound }: TaskFigures): LogValue[] {
  const { least, mean, most } = jobs?.response ?? {};
  const cells = [
    load,
    jobs?.count,
    jobs && misses,
    least,
    mean,
    most,
    bound().seconds,
    ...JITTERS.map(({ of }) => jobs?.[of].spread),
  ];
  return [
    seriesKey(schedule.info),
    ...cells.map((cell) => (cell === undefined || Number.isNaN(cell) ? "" : Number(cell.toPrecision(12)))),
  ];
}
