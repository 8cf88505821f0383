import { defineBlock } from "../define";
import { vector } from "../params";
import { elementOf, elementwise, IN_AND_OUT } from "../ports";

export default defineBlock({
  type: "integrator",
  title: "Integrator",
  category: "Continuous",
  keywords: ["1/s", "integral", "state"],
  icon: "M17 4C13 2 12 5 12 9V15C12 19 11 22 7 20",
  help: "The integral of its input over time: out' = in.",
  params: { initial: vector({ label: "Initial value", help: "The output at time 0.", default: 0 }) },
  ports: () => IN_AND_OUT,
  face: () => ({ kind: "fraction", over: "1", under: "s" }),
  ...elementwise("initial"),
  compute: ({ initial }, builder) => [
    builder.input(0, builder.outputWidths[0]).map((u, index) => {
      const state = builder.state(elementOf(initial, index));
      state.rate = u;
      return state;
    }),
  ],
});
