import { SimulationError } from "../../devs/error";
import { toSeconds, toTicks } from "../../devs/time";
import type { UserCode } from "../activity";
import type { Kernel, Policy } from "../api";
import { aFiniteNumber, aWholeNumber, nonNegative, oneOf, positive, unknownParameter } from "../checks";
import { SWITCH_HANDLER } from "../kernel-work";
import { POLICIES, usersPolicy } from "../policies";
import type { Scheduler } from "../scheduler";

/** More is surely a slip, and would only exhaust the memory. */
export const MOST_CORES = 100_000;

export interface SetupNeeds {
  arg: unknown;
  /** Called when there is a policy, and so tasks can be created. */
  onPolicy(): void;
  setPower(watts: number): void;
}

/** The primitives that concern the kernel as a whole. */
export function setupPrimitives(scheduler: Scheduler, needs: SetupNeeds) {
  const { calls, clock, roster } = scheduler;
  let userData: unknown;
  let coreCount = 1;

  const parameters = new Map<string, (value: unknown) => void>([
    ["cpuscaling", (value) => scheduler.setSpeed(positive(value, "The processor's speed"))],
    ["energyconsumption", (value) => needs.setPower(aFiniteNumber(value, "The energy consumption"))],
  ]);

  return {
    setNumberOfCPUs(count) {
      calls.requireInit("setNumberOfCPUs");
      if (scheduler.policy) {
        throw new SimulationError({
          cause: "tt.setNumberOfCPUs is called after tt.initKernel.",
          cure: "Call it before.",
        });
      }
      coreCount = aWholeNumber(count, "The number of cores", 1, MOST_CORES);
    },
    initKernel(given, overhead = 0) {
      calls.requireInit("initKernel");
      if (scheduler.policy)
        throw new SimulationError({ cause: "tt.initKernel is called twice.", cure: "Call it once." });
      const policy =
        typeof given === "function"
          ? usersPolicy(given as UserCode, calls)
          : POLICIES[oneOf(given, "The scheduling policy", Object.keys(POLICIES) as Policy[])];
      scheduler.setUp(policy, coreCount, nonNegative(overhead, "The context-switch overhead"));
      needs.onPolicy();
    },
    getInitArg: () => needs.arg,
    setUserData(value) {
      userData = value;
    },
    getUserData: () => userData,
    setKernelParameter(name, value = 0) {
      const set = parameters.get(name);
      if (set) return set(value);
      scheduler.warn(unknownParameter("kernel", name, [...parameters.keys()]));
    },
    noSchedule(name) {
      calls.requireInit("noSchedule");
      scheduler.requirePolicy();
      const row = name === SWITCH_HANDLER && !roster.find(name) ? scheduler.switches : roster.get(name);
      if (row) row.isRecorded = false;
    },
    nonPreemptible(name) {
      const activity = roster.get(name);
      activity.isPreemptible = false;
      if (activity !== activity.core.running) return;
      activity.core.pinRunning();
      activity.journal?.irregular("is non-preemptible");
    },
    stop: scheduler.context.stop,
    abortSimulation() {
      throw (calls.abortRequest = new SimulationError({ cause: "The code ended the run with tt.abortSimulation." }));
    },
    currentTime(newTime) {
      const reading = toSeconds(clock.now);
      if (newTime !== undefined) clock.set(toTicks(aFiniteNumber(newTime, "The time given to tt.currentTime")));
      return reading;
    },
  } satisfies Partial<Kernel>;
}
