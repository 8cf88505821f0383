import { didYouMean } from "../../text/wording";
import type { Clock } from "../devs/clock";
import { SimulationError } from "../devs/error";
import { type AtomicModel, nameOf } from "../devs/model";
import type { Kernel } from "./api";

/** Gives a misspelt primitive a better message than "is not a function". Known ones never reach the prototype. */
function explainUnknownPrimitives(tt: Kernel): Kernel {
  const fallback = new Proxy(Object.prototype, {
    get(target, name): unknown {
      if (typeof name === "symbol" || name in target || name === "then" || name === "toJSON") {
        return Reflect.get(target, name);
      }
      throw new SimulationError({
        cause: `There is no primitive tt.${name}.`,
        cure: didYouMean(name, Object.keys(tt)) ?? 'Type "tt." in the editor to see them all.',
      });
    },
  });
  return Object.setPrototypeOf(tt, fallback) as Kernel;
}

function foreignCall(owner: AtomicModel, name: string): SimulationError {
  return new SimulationError({
    cause: `The code calls tt.${name} of another block, "${nameOf(owner)}".`,
    cure: "Keep tt inside the init function: a variable at the top of a file is shared by all blocks.",
  });
}

/** The `tt` that users' code gets. It serves only its own kernel, which no other block may change behind its back. */
export function guardPrimitives(owner: AtomicModel, clock: Clock, primitives: Kernel): Kernel {
  const entries = Object.entries(primitives) as [string, (...args: unknown[]) => unknown][];
  const guarded = entries.map(([name, primitive]) => [
    name,
    (...args: unknown[]) => {
      if (clock.active !== owner) throw foreignCall(owner, name);
      return primitive(...args);
    },
  ]);
  return explainUnknownPrimitives(Object.fromEntries(guarded) as Kernel);
}
