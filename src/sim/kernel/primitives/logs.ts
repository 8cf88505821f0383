import { SimulationError } from "../../devs/error";
import type { Ticks } from "../../devs/time";
import type { SeriesWriter } from "../../ports/recorder";
import { TaskLog } from "../activity";
import type { Kernel } from "../api";
import { wrongArgument } from "../checks";
import { Fifo } from "../fifo";
import { Registry } from "../registry";
import type { Scheduler } from "../scheduler";

interface Log {
  series: SeriesWriter;
  /** The times of the `logStart` calls that have not been stopped. */
  starts: Fifo<Ticks>;
}

export function logPrimitives(scheduler: Scheduler) {
  const logs = new Registry<Log>("log", "createLog");

  function create(given: unknown): SeriesWriter {
    const name = logs.newName(given);
    const series = scheduler.context.recorder.log(scheduler.path, name);
    logs.add(name, { series, starts: new Fifo() });
    return series;
  }

  function createTaskLog(taskName: unknown, given: unknown, name: unknown): void {
    const task = scheduler.tasks.get(taskName);
    const kind = Object.values(TaskLog).find((known) => known === given);
    if (kind === undefined) {
      const kinds = "1 (response time), 2 (release latency), 3 (start latency) or 4 (execution time)";
      throw wrongArgument("The kind of the log", given, kinds);
    }
    if (task.logs[kind]) {
      throw new SimulationError({
        cause: `Task "${task.name}" already has a log of kind ${kind}.`,
        cure: "Create one log of each kind.",
      });
    }
    task.logs[kind] = create(name);
  }

  return {
    createLog(first: unknown, kind?: unknown, name?: unknown) {
      scheduler.requireInit("createLog");
      scheduler.requirePolicy();
      if (kind === undefined) create(first);
      else createTaskLog(first, kind, name);
    },
    logValue(log, value) {
      const { series } = logs.get(log);
      if (typeof value !== "number") throw wrongArgument(`The value for log "${log}"`, value, "a number");
      series.append(scheduler.now, value);
    },
    logNow: (log) => logs.get(log).series.appendDuration(scheduler.now, scheduler.now),
    logStart: (log) => logs.get(log).starts.push(scheduler.now),
    logStop(log) {
      const { series, starts } = logs.get(log);
      const start = starts.shift();
      if (start === undefined) {
        throw new SimulationError({
          cause: `Log "${log}" is stopped without having been started.`,
          cure: "Call tt.logStart first, once for each tt.logStop.",
        });
      }
      series.appendDuration(scheduler.now, scheduler.now - start);
    },
  } satisfies Partial<Kernel>;
}
