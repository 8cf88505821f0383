import { formatTime } from "../../../text/quantities";
import { SimulationError } from "../../devs/error";
import { after, type Ticks, toSeconds, toTicks } from "../../devs/time";
import { ScheduleState } from "../../ports/records";
import type { Kernel } from "../api";
import { aNumber, oneOf, someCode, wrongArgument } from "../checks";
import type { Scheduler } from "../scheduler";
import { setAside } from "../set-aside";
import { noJob } from "./attributes";
import { arriveAt } from "./tasks";

const HOOK_KINDS = ["arrival", "release", "start", "suspend", "resume", "finish"] as const;

/** The primitives that start, steer, pause and end jobs. */
export function jobPrimitives(scheduler: Scheduler) {
  const { calls, clock, jobs, roster } = scheduler;

  function sleepUntil(primitive: string, until: Ticks): 0 {
    calls.requireTask(primitive);
    if (until > clock.now) setAside(scheduler, calls.requireBlockable(primitive), until, ScheduleState.Idle, "sleeps");
    return 0;
  }

  return {
    createJob(name, time) {
      const task = roster.tasks.get(name);
      if (time === undefined) return calls.hasStarted ? jobs.arrive(task, calls.cause) : arriveAt(scheduler, task, 0);
      const due = clock.ticksAt(aNumber(time, `The time of a job of "${name}"`));
      if (due >= clock.now) return arriveAt(scheduler, task, due);
      throw new SimulationError({
        cause: `A job of "${name}" is asked for at ${formatTime(toSeconds(due))}, which is in the past.`,
        cure: "The time is absolute: add tt.currentTime() to a delay.",
      });
    },

    killJob(name) {
      const task = roster.tasks.get(name);
      if (!task.job || task.isEnding) throw noJob(task);
      if (task !== calls.executing) return jobs.kill(task, task.job);
      throw new SimulationError({
        cause: `Task "${name}" kills its own job.`,
        cure: "End the job instead: return from the generator, or return -1.",
      });
    },

    setNextSegment(segment) {
      const caller = calls.requireCaller("setNextSegment");
      if (caller.isGenerator || caller.generator) {
        throw new SimulationError({
          cause: "tt.setNextSegment is called in a generator.",
          cure: "Use a loop or an if there instead.",
        });
      }
      if (!Number.isInteger(segment) || segment < 1) throw wrongArgument("The next segment", segment, "1, 2, 3, …");
      caller.nextSegment = segment;
    },

    sleepUntil: (time) => sleepUntil("sleepUntil", clock.ticksAt(aNumber(time, "The time given to tt.sleepUntil"))),
    sleep: (duration) =>
      sleepUntil("sleep", after(clock.now, toTicks(aNumber(duration, "The time given to tt.sleep")))),

    currentTask: () => calls.requireCaller("currentTask").name,

    attachHook(name, kind, hook) {
      const task = roster.tasks.get(name);
      const checked = oneOf(kind, "The kind of the hook", HOOK_KINDS);
      task.hooks = { ...task.hooks, [checked]: someCode(hook, `The ${checked} hook of task "${name}"`) };
    },
  } satisfies Partial<Kernel>;
}
