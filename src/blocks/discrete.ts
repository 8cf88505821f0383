import { SampledModel } from "../sim/discrete/sampled";
import type { BlockDefinition, Discrete } from "./define";
import { optional, type Param, type ParamTable, period } from "./params";
import { HELD_SOURCE, SIGNAL_IN } from "./ports";

export const SAMPLE_TIME = optional(
  period({
    label: "Sample time",
    help: "From one sample to the next. A diagram that code calls takes one step for each call instead.",
    suggested: 0.01,
  }),
);

/** What all discrete-time blocks share: their ports, and an atomic model that steps the equation. */
export function sampled<Table extends ParamTable & { sampleTime: Param<number | undefined> }>(
  discrete: Discrete<Table>,
): Pick<BlockDefinition<Table>, "category" | "ports" | "discrete" | "create"> {
  return {
    category: "Discrete",
    ports: () => ({ inputs: SIGNAL_IN, outputs: HELD_SOURCE.outputs }),
    discrete,
    create(params, site) {
      const signal = site.signal(0);
      const system = discrete.system(params, signal.values.length);
      return new SampledModel(site.identity, site.context, {
        system,
        retune: (tuned) => discrete.system(tuned as typeof params, signal.values.length),
        feedsThrough: discrete.feedsThrough(params),
        sampleTime: params.sampleTime as number,
        read: site.readVector(0, system.inputWidth),
        signal,
      });
    },
  };
}
