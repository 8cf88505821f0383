import { didYouMean } from "../../text/wording";
import { SimulationError } from "../devs/error";
import { type AtomicModel, nameOf } from "../devs/model";
import type { Kernel } from "./api";
import type { Scheduler } from "./scheduler";

/**
 * Gives a misspelt primitive a better message than "is not a function". Known ones never reach the prototype. All
 * kernels share it, so that their `tt` have one shape, and code that many kernels run finds its primitives quickly.
 */
const EXPLAINS_UNKNOWN = new Proxy(Object.prototype, {
  get(target, name, tt: object): unknown {
    if (typeof name === "symbol" || name in target || name === "then" || name === "toJSON") {
      return Reflect.get(target, name);
    }
    throw new SimulationError({
      cause: `There is no primitive tt.${name}.`,
      cure: didYouMean(name, Object.keys(tt)) ?? 'Type "tt." in the editor to see them all.',
    });
  },
});

function foreignCall(owner: AtomicModel, name: string): SimulationError {
  return new SimulationError({
    cause: `The code calls tt.${name} of another block, "${nameOf(owner)}".`,
    cure: "Keep tt inside the init function: a variable at the top of a file is shared by all blocks.",
  });
}

function meddling(name: string): SimulationError {
  return new SimulationError({
    cause: `The priority function calls tt.${name}, but may only look.`,
    cure: "Make the change in a task, a handler or a hook.",
  });
}

/** What a priority function may call, since it runs in the middle of a change to the ready order. */
const ONLY_LOOKS = /^(get(?!Msg|Outcome)|current|log|analogIn|parameter|abort)/;
/** Nothing can be created before `initKernel`. */
const NEEDS_POLICY = /^create/;

/** The `tt` that users' code gets. It serves only its own kernel, which no other block may change behind its back. */
export function guardPrimitives(owner: AtomicModel, scheduler: Scheduler, primitives: Kernel): Kernel {
  const { calls, context } = scheduler;
  const entries = Object.entries(primitives) as [string, (...args: unknown[]) => unknown][];
  const guarded = entries.map(([name, primitive]) => {
    const [onlyLooks, needsPolicy] = [ONLY_LOOKS.test(name), NEEDS_POLICY.test(name)];
    const call = (...args: unknown[]) => {
      if (context.clock.active !== owner) throw foreignCall(owner, name);
      if (calls.kind === "the priority function" && !onlyLooks) throw meddling(name);
      if (needsPolicy) scheduler.requirePolicy();
      return primitive(...args);
    };
    return [name, { value: call, enumerable: true, writable: true, configurable: true }] as const;
  });
  return Object.create(EXPLAINS_UNKNOWN, Object.fromEntries(guarded)) as Kernel;
}
