import { SimulationError } from "../../devs/error";
import { type Ticks, toSeconds } from "../../devs/time";
import { Fifo } from "../../ports/fifo";
import type { JobListener } from "../activity";
import type { Kernel } from "../api";
import { aLimit, wrongArgument } from "../checks";
import { Registry } from "../registry";
import type { Scheduler } from "../scheduler";
import type { Task } from "../task";
import { stampPrimitives } from "./stamps";

interface Log {
  write(value: number): void;
  /** The times of the `logStart` calls that have not been stopped. */
  starts: Fifo<Ticks>;
}

export function logPrimitives(scheduler: Scheduler) {
  const logs = new Registry<Log>("log", "createLog");
  const taskLogs = new Set<string>();
  /** The names under which the results have this kernel's logs. */
  const reported = new Set<string>();

  /** MATLAB's forms report under another name than the code uses, and keep only the first rows. */
  function create(given: unknown, reportedAs: unknown = given, size: unknown = Infinity): Log {
    const name = logs.newName(given);
    if (typeof reportedAs !== "string" || reportedAs === "") {
      throw wrongArgument(`The variable of log "${name}"`, reportedAs, "a name");
    }
    let room = aLimit(size, `The size of log "${name}"`, 0);
    const series = scheduler.context.recorder.log(scheduler.path, reportedAs);
    reported.add(reportedAs);
    const log = {
      write: (value: number) => void (room-- > 0 && series.append(scheduler.now, value)),
      starts: new Fifo<Ticks>(),
    };
    logs.add(name, log);
    return log;
  }

  const since = (time: Ticks) => toSeconds(scheduler.now - time);

  const TASK_LOGS = new Map<unknown, (log: Log, task: Task) => JobListener>([
    [1, (log) => ({ ended: (job) => log.write(since(job.trueArrival)) })],
    [2, (log) => ({ released: (job) => log.write(since(job.trueArrival)) })],
    [3, (log) => ({ gotCore: (job, isStart) => void (isStart && log.write(since(job.trueArrival))) })],
    [4, (log, task) => ({ ended: () => log.write(toSeconds(task.timeOnCore)) })],
  ]);

  function createTaskLog(taskName: unknown, kind: unknown, name: unknown, size: unknown): void {
    const task = scheduler.roster.tasks.get(taskName);
    const listenerFor = TASK_LOGS.get(kind);
    if (!listenerFor) {
      const kinds = "1 (response time), 2 (release latency), 3 (start latency) or 4 (execution time)";
      throw wrongArgument("The kind of the log", kind, kinds);
    }
    const key = `${task.number} ${String(kind)}`;
    if (taskLogs.has(key)) {
      throw new SimulationError({
        cause: `Task "${task.name}" already has a log of kind ${String(kind)}.`,
        cure: "Create one log of each kind.",
      });
    }
    task.listeners.push(listenerFor(create(name, name, size), task));
    taskLogs.add(key);
  }

  return {
    ...stampPrimitives(scheduler, reported),
    createLog(first: unknown, second?: unknown, third?: unknown, fourth?: unknown) {
      scheduler.calls.requireInit("createLog");
      const isUserLog = second === undefined || (typeof second === "string" && typeof third === "number");
      if (isUserLog) create(first, second, third);
      else createTaskLog(first, second, third, fourth);
    },
    logValue(name, value) {
      const log = logs.get(name);
      if (typeof value !== "number") throw wrongArgument(`The value for log "${name}"`, value, "a number");
      log.write(value);
    },
    logNow: (name) => logs.get(name).write(since(0)),
    logStart: (name) => logs.get(name).starts.push(scheduler.now),
    logStop(name) {
      const log = logs.get(name);
      const start = log.starts.shift();
      if (start !== undefined) return log.write(since(start));
      throw new SimulationError({
        cause: `Log "${name}" is stopped without having been started.`,
        cure: "Call tt.logStart first, once for each tt.logStop.",
      });
    },
  } satisfies Partial<Kernel>;
}
