import { counted } from "../../../text/wording";
import { SimulationError } from "../../devs/error";
import type { BlockSystem, BlockSystemStep } from "../../ports/context";
import type { Activity } from "../activity";
import type { Kernel } from "../api";
import { aNumber, aWholeNumber, wrongArgument } from "../checks";
import type { Scheduler } from "../scheduler";

/** The primitive that steps a controller which is drawn as a diagram. Each caller has its own state for each diagram. */
export function blockSystemPrimitives(scheduler: Scheduler, systemNamed: (name: string) => BlockSystem) {
  const instances = new Map<BlockSystem, Map<Activity, BlockSystemStep>>();

  function stepFor(system: BlockSystem, caller: Activity): BlockSystemStep {
    const byCaller = instances.get(system) ?? new Map<Activity, BlockSystemStep>();
    const step = byCaller.get(caller) ?? system.instantiate();
    instances.set(system, byCaller.set(caller, step));
    return step;
  }

  return {
    callBlockSystem(outputs, inputs, name) {
      const caller = scheduler.calls.requireCaller("callBlockSystem");
      if (typeof name !== "string")
        throw wrongArgument("The diagram's name", name, "that of a definition or a model file");
      const system = systemNamed(name);
      const wanted = aWholeNumber(outputs, `The number of outputs asked of "${name}"`, 0, system.outputCount);
      if (!Array.isArray(inputs)) throw wrongArgument(`What is given to "${name}"`, inputs, "a list of numbers");
      if (inputs.length !== system.inputCount) {
        throw new SimulationError({
          cause: `The diagram "${name}" has ${counted(system.inputCount, "input port")}, but is given ${counted(inputs.length, "value")}.`,
          cure: "Give one for each port, in the order of the diagram's blocks.",
        });
      }
      const values = Array.from(inputs, (value, index) => aNumber(value, `Input ${index + 1} of "${name}"`));
      return stepFor(system, caller)(values, scheduler.now).slice(0, wanted);
    },
  } satisfies Partial<Kernel>;
}
