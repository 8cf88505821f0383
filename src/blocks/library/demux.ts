import { defineBlock } from "../define";
import { count, isWhole, list } from "../params";
import { numbered, SIGNAL_IN } from "../ports";

const total = (widths: readonly number[]) => widths.reduce((sum, width) => sum + width, 0);

function partsOf({ outputs, widths }: { outputs: number; widths: readonly number[] }, width: number): number[] {
  const given = Array.from({ length: outputs }, (_, port) => widths[port] ?? 0);
  const [rest, sharing] = [width - total(given), given.filter((part) => part === 0).length];
  let shared = 0;
  return given.map((part) => part || Math.max(1, Math.ceil((rest - shared++) / sharing)));
}

export default defineBlock({
  type: "demux",
  title: "Demux",
  category: "Signals",
  keywords: ["split", "vector", "element"],
  icon: "M12 3V21M21 7H12M21 17H12M12 12H3",
  help: "Splits a vector evenly among its outputs, or by given widths. If it does not divide, the earlier outputs get one element more.",
  params: {
    outputs: count({ label: "Outputs", help: "How many parts to make.", default: 2, min: 1 }),
    widths: list({
      label: "Widths",
      help: "Of each output in turn. Those with 0, or with none, share the rest evenly.",
      wanted: "whole numbers from 0",
      fits: isWhole(0),
      default: [],
    }),
  },
  ports: ({ outputs }) => ({ inputs: SIGNAL_IN, outputs: numbered("out", outputs, "computed") }),
  face: () => ({ kind: "bar" }),
  check({ outputs, widths }) {
    if (widths.length <= outputs) return undefined;
    return {
      param: "widths",
      cause: `It has ${widths.length} widths for ${outputs} outputs.`,
      cure: "Give one for each.",
    };
  },
  widths: (params, [width]) => partsOf(params, width),
  checkWidths(params, [width]) {
    const { outputs, widths } = params;
    if (width === 0 || width === total(partsOf(params, width))) return undefined;
    if (widths.length > 0) {
      return {
        param: "widths",
        cause: `A signal of width ${width} cannot be split into the widths ${widths.join(", ")}.`,
        cure: `Make them add up to ${width}.`,
      };
    }
    return {
      param: "outputs",
      cause: `A signal of width ${width} cannot be split among ${outputs} outputs.`,
      cure: `Set "outputs" to ${width}, or widen the signal.`,
    };
  },
  compute(_, builder) {
    const elements = builder.input(0, total(builder.outputWidths));
    let taken = 0;
    return builder.outputWidths.map((width) => elements.slice(taken, (taken += width)));
  },
});
