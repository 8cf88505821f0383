import { defineBlock } from "../define";
import { count } from "../params";
import { numbered, SIGNAL_IN } from "../ports";

export default defineBlock({
  type: "demux",
  title: "Demux",
  category: "Signals",
  keywords: ["split", "vector", "element"],
  icon: "M12 3V21M21 7H12M21 17H12M12 12H3",
  help: "Splits a vector evenly among its outputs. If it does not divide, the earlier outputs get one element more.",
  params: { outputs: count({ label: "Outputs", help: "How many parts to make.", default: 2, min: 1 }) },
  ports: ({ outputs }) => ({ inputs: SIGNAL_IN, outputs: numbered("out", outputs, "computed") }),
  face: () => ({ kind: "bar" }),
  widths: ({ outputs }, [width]) =>
    Array.from({ length: outputs }, (_, port) => Math.max(1, Math.ceil((width - port) / outputs))),
  checkWidths({ outputs }, [width]) {
    if (width === 0 || width >= outputs) return undefined;
    return {
      param: "outputs",
      cause: `A signal of width ${width} cannot be split among ${outputs} outputs.`,
      cure: `Set "outputs" to ${width}, or widen the signal.`,
    };
  },
  compute(_, builder) {
    const elements = builder.input(
      0,
      builder.outputWidths.reduce((total, width) => total + width),
    );
    let taken = 0;
    return builder.outputWidths.map((width) => elements.slice(taken, (taken += width)));
  },
});
