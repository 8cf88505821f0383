import { SimulationError } from "../../sim/devs/error";
import { NEVER } from "../../sim/devs/time";
import { StepwiseSource } from "../../sim/discrete/stepwise-source";
import type { UserModule } from "../../sim/ports/context";
import { defineBlock } from "../define";
import { anyValue, code, isWhole, list, names } from "../params";
import { call, formula, restartedBy } from "../terms";

interface Signature {
  /** The elements of each input, which the terms fill in before each call. */
  inputs: readonly Float64Array[];
  parameters: readonly unknown[];
  outputs: readonly string[];
  widths: readonly number[];
  path: readonly string[];
}

/** The function as one that gives all its outputs' elements in a row. */
function callerOf(module: UserModule, { inputs, parameters, outputs, widths, path }: Signature): () => number[] {
  const elementsOf = (result: unknown, port: number): number[] => {
    const elements: unknown[] = Array.isArray(result) ? result : [result];
    const about = `The output "${outputs[port]}" of ${module.file}`;
    if (!elements.every((element) => typeof element === "number"))
      throw new SimulationError({ path, cause: `${about} is no real number or vector.`, cure: "Give it one." });
    if (elements.length === widths[port]) return elements;
    throw new SimulationError({
      path,
      cause: `${about} has the width ${elements.length}, but the block expects ${widths[port]}.`,
      cure: `Set element ${port + 1} of the block's "widths" to ${elements.length}.`,
    });
  };
  return () => {
    const args = inputs.map((input) => (input.length === 1 ? input[0] : [...input]));
    const results = module.load()(...args, ...parameters) as unknown[];
    return outputs.flatMap((_, port) => elementsOf(results[port], port));
  };
}

export default defineBlock({
  type: "matlabFunction",
  title: "MATLAB function",
  category: "Arithmetic",
  keywords: ["m file", "interpreted matlab function", "code"],
  icon: "M10 4C7 3 6 5 6 8V20M3 10H10M13 19V12H21V19M17 12V19",
  help: "Computes its outputs from its inputs with a function in a .m file. A vector arrives as a column. It is called many times for each instant, so it must remember nothing and draw no random numbers.",
  idStem: "function",
  params: {
    code: code({
      label: "Code",
      help: "A function with an argument for each input and a result for each output.",
      suggested: "fcn.m",
      template: "function y = fcn(u)\ny = u;\n",
    }),
    inputs: names({ label: "Inputs", help: "The names of its input ports.", default: ["u"] }),
    outputs: names({ label: "Outputs", help: "The names of its output ports.", default: ["y"] }),
    widths: list({
      label: "Widths",
      help: "Of each output in turn. One with 0, or with none, is as wide as the widest input.",
      wanted: "whole numbers from 0",
      fits: isWhole(0),
      default: [],
    }),
    parameters: anyValue({ label: "Parameters", help: "A list of further arguments, after the inputs.", default: [] }),
  },
  ports: ({ inputs, outputs }) => ({
    inputs: inputs.map((name) => ({ name, kind: "signal" })),
    outputs: outputs.map((name) => ({ name, kind: "computed" })),
  }),
  face: (params) => ({ kind: "card", family: "code", file: params.code }),
  check: (params) =>
    params.code.endsWith(".m")
      ? undefined
      : { param: "code", cause: `"${params.code}" is no .m file.`, cure: "For TypeScript, use a process block." },
  widths: ({ outputs, widths }, inputs) => outputs.map((_, port) => widths[port] || Math.max(1, ...inputs)),
  compute(params, builder) {
    const { outputWidths: widths, path } = builder;
    const terms = params.inputs.map((_, port) => builder.input(port));
    const buffer = new Float64Array(terms.flat().length);
    let [stored, taken] = [0, 0];
    let evaluate: () => number[];
    // Only a run has the code, and only a companion is told of the run.
    const [isLoaded] = builder.companion({
      role: "code",
      create(site) {
        const inputs = terms.map(({ length }) => buffer.subarray(stored, (stored += length)));
        const parameters = [params.parameters].flat();
        evaluate = callerOf(site.module(params.code), { inputs, parameters, outputs: params.outputs, widths, path });
        return new StepwiseSource(site.identity, site.context, site.held, () => ({ value: [0], until: NEVER }));
      },
    });
    const results = restartedBy(
      isLoaded,
      call(() => evaluate(), buffer, terms.flat()),
    );
    return widths.map((length) => Array.from({ length }, () => formula`${results}[${taken++}]`));
  },
});
