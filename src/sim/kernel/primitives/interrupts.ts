import { formatTime } from "../../../text/quantities";
import { SimulationError } from "../../devs/error";
import { type Seconds, toSeconds } from "../../devs/time";
import { Handler, type Job } from "../activity";
import { PeriodicEvent, TimedEvent } from "../agenda";
import type { Kernel } from "../api";
import { aNumber, aPeriod, someCode } from "../checks";
import { Registry } from "../registry";
import type { Scheduler } from "../scheduler";

/** The primitives for handlers, and for the timers that invoke them. */
export function interruptPrimitives(scheduler: Scheduler) {
  const { agenda, calls, clock, jobs, roster } = scheduler;
  const timers = new Registry<TimedEvent>("timer", "createTimer");

  function createHandler(given: unknown, priority: unknown, code: unknown, data?: unknown): void {
    const name = roster.handlers.newName(given);
    const handler = new Handler(name, scheduler.cores[0], someCode(code, `The code of handler "${name}"`), data);
    handler.priority = aNumber(priority, `The priority of handler "${name}"`);
    roster.add(handler);
  }

  /** A period of 0 or less makes it fire once. */
  function createTimer(given: unknown, time: unknown, period: Seconds, handlerName: unknown): void {
    const name = timers.newName(given);
    const handler = roster.handlers.get(handlerName);
    const due = clock.ticksAt(aNumber(time, `The time of timer "${name}"`));
    if (due < clock.now) {
      const text = `Timer "${name}" is set for ${formatTime(toSeconds(due))}, which is in the past. It will not fire.`;
      return scheduler.warn(text);
    }
    const { cause } = calls;
    const description = `timer ${name} fires`;
    const invoke = () => jobs.arrive(handler, cause, name);
    if (period > 0) {
      timers.add(name, new PeriodicEvent(agenda, description, due, aPeriod(period, `The period of "${name}"`), invoke));
      return;
    }
    const timer = new TimedEvent(description, () => {
      timers.delete(name);
      invoke();
    });
    timers.add(name, timer);
    agenda.place(timer, due);
  }

  function invocation(primitive: string): Job {
    const { caller } = calls;
    if (caller instanceof Handler && caller.job) return caller.job;
    throw new SimulationError({ cause: `tt.${primitive} is called outside a handler.`, cure: "Call it in a handler." });
  }

  return {
    createHandler,
    createInterruptHandler: createHandler,
    createTimer: (name, time, handler) => createTimer(name, time, 0, handler),
    createPeriodicTimer(name: unknown, ...args: unknown[]) {
      const [start, period, handler] = args.length === 2 ? [0, ...args] : args;
      createTimer(name, start, aNumber(period, "The period of the timer"), handler);
    },
    removeTimer(name) {
      agenda.remove(timers.get(name));
      timers.delete(name);
    },
    getInvoker: () => invocation("getInvoker").source,
    getInvokerTime: () => toSeconds(invocation("getInvokerTime").arrival),
  } satisfies Partial<Kernel>;
}
