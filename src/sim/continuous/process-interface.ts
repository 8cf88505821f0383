import { describeValue } from "../../text/wording";
import { SimulationError } from "../devs/error";
import { MOST_REPEATS } from "../devs/execution";
import { after, NEVER, type Seconds, type Ticks, toSeconds, toTicks } from "../devs/time";
import type { RunContext } from "../ports/context";
import type { Suspensions } from "../ports/suspensions";
import { UserLogs } from "../ports/user-logs";
import type { PhaseEnd, Process, StateEvent } from "./api";
import type { ProcessEquations } from "./process-equations";

/** What a process does until its code runs again. */
export interface ProcessPhase {
  kind: "integrate" | "hold";
  until: Ticks;
  event?: StateEvent;
}

export interface ProcessParts {
  context: RunContext;
  path: readonly string[];
  arg: unknown;
  state: Float64Array;
  inputs: Float64Array;
  equations: ProcessEquations;
  suspensions: Suspensions<ProcessPhase, PhaseEnd>;
  stepLength: () => Seconds;
}

function demand(holds: boolean, what: string, value: unknown, wanted: string): void {
  if (!holds)
    throw new SimulationError({ cause: `${what} is ${describeValue(value)}.`, cure: `It must be ${wanted}.` });
}

const isNumber = (value: unknown) => typeof value === "number" && !Number.isNaN(value);

/** The `p` that a process's code gets. */
export function processInterface(parts: ProcessParts): Process {
  const { context, equations, suspensions, state } = parts;
  const { clock } = context;
  const logs = new UserLogs(context, parts.path);
  const skipped = { at: 0, count: 0 };

  function refuseOnTrial(what: string, cure: string): void {
    if (equations.isOnTrial)
      throw new SimulationError({
        cause: `${what} is used in derivatives or an event, which run at trial times.`,
        cure,
      });
  }

  function skip(): { answer: PhaseEnd } {
    skipped.count = skipped.at === clock.now ? skipped.count + 1 : 1;
    skipped.at = clock.now;
    if (skipped.count <= MOST_REPEATS) return { answer: "time" };
    throw new SimulationError({
      cause:
        "Time no longer advances: a zero-time loop has called integrate a million times with a time that is not in the future.",
      cure: "It takes an absolute time: write p.integrate(p.now + duration).",
    });
  }

  const p: Process = {
    arg: parts.arg,
    state,
    inputs: parts.inputs,
    get now() {
      refuseOnTrial("p.now", "Use their argument t.");
      return toSeconds(clock.now);
    },
    get stepLength() {
      return parts.stepLength();
    },
    get derivatives() {
      return equations.derivatives ?? (() => {});
    },
    set derivatives(derivatives) {
      demand(typeof derivatives === "function", "p.derivatives", derivatives, "a function (t, x, rate, inputs)");
      equations.derivatives = derivatives;
    },
    get errorNorm() {
      return equations.norm;
    },
    set errorNorm(norm) {
      demand(typeof norm === "function", "p.errorNorm", norm, "a function of the errors");
      equations.norm = norm;
    },
    integrate(until, event) {
      demand(isNumber(until), "The time to integrate to", until, "a number of seconds, or Infinity");
      demand(event === undefined || typeof event === "function", "The state event", event, "a function (x, t, inputs)");
      if (!equations.derivatives) {
        throw new SimulationError({
          cause: "The process integrates without derivatives.",
          cure: "First assign p.derivatives = (t, x, rate) => { … }.",
        });
      }
      const end = toTicks(until);
      return suspensions.offer("p.integrate", () =>
        end > clock.now ? { request: { kind: "integrate", until: end, event } } : skip(),
      );
    },
    hold(seconds) {
      const delay = isNumber(seconds) ? toTicks(seconds) : NaN;
      demand(delay >= 0, "The time to hold", seconds, "0 or more seconds, or Infinity");
      return suspensions.offer("p.hold", () => ({ request: { kind: "hold", until: after(clock.now, delay) } }));
    },
    setStepLength(min, max = NEVER) {
      demand(
        isNumber(min) && min >= 0 && min < Infinity,
        "The shortest step",
        min,
        "a finite number of seconds, 0 or more",
      );
      demand(isNumber(max) && max >= min && max > 0, "The longest step", max, "above 0, and no less than the shortest");
      equations.shortestStep = Math.max(1, toTicks(min));
      equations.longestStep = Math.max(1, toTicks(max));
    },
    setErrorLimit(kind, limit) {
      demand(kind === "absolute" || kind === "relative", "The kind of error limit", kind, '"absolute" or "relative"');
      demand(Number.isFinite(limit) && limit > 0, "The error limit", limit, "a finite number above 0");
      equations.errorLimit = { isRelative: kind === "relative", limit };
    },
    log(name, value) {
      refuseOnTrial("p.log", "Log between phases, or wire the state to a scope.");
      logs.write(name, value);
    },
    stop(reason) {
      refuseOnTrial("p.stop", "End the phase with a state event, and stop after it.");
      context.stop(reason);
    },
  };
  // Assigning a list is a natural slip, and has one sensible meaning.
  Object.defineProperty(p, "state", { get: () => state, set: (values: ArrayLike<number>) => state.set(values) });
  return p;
}
