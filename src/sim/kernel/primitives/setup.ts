import { describeValue, didYouMean, quoteAll } from "../../../text/wording";
import { SimulationError } from "../../devs/error";
import { toSeconds } from "../../devs/time";
import type { Kernel } from "../api";
import { wrongArgument } from "../checks";
import { POLICIES } from "../policies";
import type { Scheduler } from "../scheduler";

/** The primitives that concern the kernel as a whole. */
export function setupPrimitives(scheduler: Scheduler, arg: unknown) {
  let userData: unknown;
  return {
    initKernel(policy, overhead: unknown = 0) {
      scheduler.requireInit("initKernel");
      if (scheduler.policy)
        throw new SimulationError({ cause: "tt.initKernel is called twice.", cure: "Call it once." });
      if (!Object.hasOwn(POLICIES, policy)) {
        const names = Object.keys(POLICIES);
        throw new SimulationError({
          cause: `The scheduling policy is ${describeValue(policy)}, which is none of ${quoteAll(names)}.`,
          cure: didYouMean(String(policy), names) ?? "Use one of those.",
        });
      }
      if (overhead !== 0) throw wrongArgument("The context-switch overhead", overhead, "0: it is not modelled");
      scheduler.policy = POLICIES[policy];
    },
    getInitArg: () => arg,
    setUserData(value) {
      userData = value;
    },
    getUserData: () => userData,
    noSchedule(name) {
      scheduler.requireInit("noSchedule");
      scheduler.activity(name).isRecorded = false;
    },
    abortSimulation() {
      scheduler.abortRequest = new SimulationError({ cause: "The code ended the run with tt.abortSimulation." });
      throw scheduler.abortRequest;
    },
    currentTime(newTime?: unknown) {
      if (newTime !== undefined) throw wrongArgument("The time given to tt.currentTime", newTime, "left out");
      return toSeconds(scheduler.now);
    },
  } satisfies Partial<Kernel>;
}
