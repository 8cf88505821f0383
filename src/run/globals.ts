import { SimulationError } from "../sim/devs/error";
import { type Ticks, TICKS_PER_SECOND } from "../sim/devs/time";
import type { ConsoleLine } from "../sim/ports/records";
import { printValue } from "../text/wording";
import { PORTABLE_MATH } from "./portable-math";
import { simulatedDate } from "./simulated-date";

/** What the replaced globals ask of the run. */
export interface RunServices {
  now(): Ticks;
  random(): number;
  print(text: string, level: ConsoleLine["level"]): void;
}

/** Deep enough to get from inside a primitive back to the user's line. */
const STACK_FRAMES = 50;
const HOST_TIMERS = ["setTimeout", "setInterval", "setImmediate", "queueMicrotask", "requestAnimationFrame"];

function simulatedConsole(services: RunServices): object {
  const printer =
    (level: ConsoleLine["level"]) =>
    (...values: unknown[]) =>
      services.print(values.map((value) => printValue(value)).join(" "), level);
  const [log, warn] = [printer("log"), printer("warning")];
  const assert = (holds: unknown, ...values: unknown[]) => void (holds || warn("Assertion failed:", ...values));
  // The rest of the host's console, such as `table` and `group`, prints its arguments too.
  return { ...Object.fromEntries(Object.keys(console).map((name) => [name, log])), warn, error: warn, assert };
}

function refuseTimer(name: string): () => never {
  return () => {
    throw new SimulationError({
      cause: `${name} belongs to real time, which a model does not have.`,
      cure: "Use a timer, a task or a time advance.",
    });
  };
}

/** It still serves `instanceof`, which libraries use on values that are no promises. */
function refusedPromise(): PromiseConstructor {
  const refuse = refuseTimer("A promise");
  const get = (_: unknown, name: string | symbol) => (name === Symbol.hasInstance ? () => false : refuse());
  return new Proxy<PromiseConstructor>(Promise, { construct: refuse, get });
}

/**
 * Replaces every global through which the host could reach a run's results, on the real global object, since shadowing
 * would leak through `globalThis`. Returns a function that puts them back.
 */
export function installRunGlobals(services: RunServices): () => void {
  const undo: (() => void)[] = [];
  function replace(target: object, values: object): void {
    for (const [name, value] of Object.entries(values) as [string, unknown][]) {
      const old = Object.getOwnPropertyDescriptor(target, name);
      undo.push(() => (old ? Object.defineProperty(target, name, old) : Reflect.deleteProperty(target, name)));
      Object.defineProperty(target, name, { value, configurable: true, writable: true });
    }
  }
  const milliseconds = () => services.now() / (TICKS_PER_SECOND / 1000);
  replace(Intl, { DateTimeFormat: refuseTimer("Intl.DateTimeFormat") });
  replace(Math, { ...PORTABLE_MATH, random: () => services.random() });
  replace(Error, { stackTraceLimit: STACK_FRAMES });
  replace(globalThis, {
    Date: simulatedDate(() => Math.floor(milliseconds())),
    performance: { now: milliseconds, timeOrigin: 0 },
    Promise: refusedPromise(),
    console: simulatedConsole(services),
    close: undefined,
    crypto: undefined,
    process: undefined,
    ...Object.fromEntries(HOST_TIMERS.map((name) => [name, refuseTimer(name)])),
  });
  return () => undo.forEach((restore) => restore());
}
