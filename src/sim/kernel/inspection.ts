import { type Ticks, toSeconds } from "../devs/time";
import { SCHEDULE_STATES } from "../ports/records";
import { snapshot } from "../ports/snapshot";
import type { Activity } from "./activity";
import type { Scheduler } from "./scheduler";
import { Task } from "./task";

function inspectActivity(activity: Activity): unknown {
  const { name, kind, state, priority, job, backlog, data } = activity;
  const task = activity instanceof Task ? activity : undefined;
  return {
    name,
    kind,
    state: SCHEDULE_STATES[state],
    priority,
    job: job && {
      id: job.id,
      arrival: toSeconds(job.arrival),
      absoluteDeadline: task && toSeconds(task.absoluteDeadline),
      nextSegment: activity.nextSegment,
      at: activity.line && `${activity.line.file}:${activity.line.line}`,
      obstacle: task?.obstacle?.describe(task),
    },
    queuedJobs: backlog.length,
    data: snapshot(data),
  };
}

export function inspectScheduler({ cores, agenda, roster, isPowered }: Scheduler): Record<string, unknown> {
  return {
    hasEnergy: isPowered,
    cores: cores.map((core) => ({
      running: core.running?.name,
      segmentEnd: core.running && toSeconds(core.segmentEnd),
      ready: core.readyOrder().map(({ name }) => name),
    })),
    timedEvents: agenda.inOrder().map(({ key, description }) => ({ localTime: toSeconds(key), description })),
    tasks: roster.activities.map(inspectActivity),
    ...roster.inspectOthers(),
  };
}

/** The first thing that `run` will do at `time`. */
export function describeNextStep({ cores, agenda, clock }: Scheduler, time: number): string | undefined {
  const ending = cores.find((core) => core.segmentEnd <= time)?.running;
  if (ending) return `${ending.name} ends a segment`;
  if (clock.dueTimeOf(agenda) <= time) return agenda.first?.description;
  const watch = cores.flatMap((core) => core.watches.filter((each) => core.dueTimeOf(each) <= time)).at(0);
  return watch?.description ?? "chooses what runs";
}

/** The earliest deadline after `since` of a job that has not ended, in simulation time. */
export function nextDeadline(
  { roster, clock }: Scheduler,
  since: Ticks,
  taskName: string | undefined,
): { time: Ticks; task: string } | undefined {
  let first: { time: Ticks; task: string } | undefined;
  for (const task of roster.activities) {
    if (!(task instanceof Task) || !task.job || (taskName !== undefined && task.name !== taskName)) continue;
    const readings = [task.ownDeadline, ...task.backlog.toArray().map((job) => task.deadlineFor(job))];
    for (const time of readings.map((reading) => clock.trueTimeOf(reading))) {
      if (time > since && time < (first?.time ?? Infinity)) first = { time, task: task.name };
    }
  }
  return first;
}
