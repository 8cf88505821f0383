import { Phase } from "../../sim/devs/clock";
import { Reactor } from "../../sim/discrete/reactor";
import { EDGE_KINDS, EdgeDetector, type EdgeKind, signOf } from "../../sim/ports/edge";
import { type Builder, defineBlock } from "../define";
import { requireOrderedLimits } from "../limits";
import { choice, vector } from "../params";
import { COMPUTED_OUT, elementOf, elementwise, IN_AND_OUT, SIGNAL_IN } from "../ports";
import { clamp, limitedRate } from "../switching";
import { constant, restartedBy, type State, type Term } from "../terms";

const [IN, RESET, TO] = [0, 1, 2];
const group = "Limits and reset";

/** Sets the state at each edge of the trigger. Returns a stepwise signal that changes each time. */
function resetter(
  builder: Builder,
  state: State,
  edge: EdgeKind,
  trigger: Term,
  value: Term,
  [lower, upper]: number[],
): Term {
  const sign = builder.level(trigger, signOf);
  return builder.companion({
    role: "reset",
    create(site) {
      const [edges, signs] = [new EdgeDetector(edge), new Float64Array(1)];
      const [{ read }, valueAt, { solution, first }] = [site.follow([sign]), site.peek(value), site.slotOf(state)];
      let target = 0;
      return new Reactor(site.identity, site.context, site.held, {
        phase: () => Phase.Kernels,
        react(now, resets) {
          read(now, signs);
          if (!edges.isEdge(signs[0])) return resets;
          target = Math.min(Math.max(valueAt(now), lower), upper);
          return resets + 1;
        },
        effect: (now) => solution.overwrite(now, first, [target]),
      });
    },
  })[0];
}

export default defineBlock({
  type: "integrator",
  title: "Integrator",
  category: "Continuous",
  keywords: ["1/s", "integral", "state", "limited", "reset"],
  icon: "M17 4C13 2 12 5 12 9V15C12 19 11 22 7 20",
  help: "The integral of its input over time: out' = in. It can stop at limits, and be reset.",
  params: {
    initial: vector({ label: "Initial value", help: "The output at time 0.", default: 0 }),
    lower: vector({
      label: "Lower limit",
      help: "It stops there, and leaves as soon as the input turns.",
      default: "=-inf",
      allowsInfinity: true,
      group,
    }),
    upper: vector({ label: "Upper limit", help: "Likewise.", default: "=inf", allowsInfinity: true, group }),
    reset: choice({
      label: "Reset",
      help: "At these edges of the input reset, it takes the value of the input to, or its initial value if that is open.",
      options: ["none", ...EDGE_KINDS],
      default: "none",
      group,
    }),
  },
  ports: ({ reset }) =>
    reset === "none"
      ? IN_AND_OUT
      : {
          inputs: [...SIGNAL_IN, { name: "reset", kind: "trigger" }, { name: "to", kind: "signal" }],
          outputs: COMPUTED_OUT,
        },
  // A reset keeps to the limits that it was made with.
  follows: ({ reset }) => (reset === "none" ? ["lower", "upper"] : []),
  face: ({ reset }) =>
    reset === "none" ? { kind: "fraction", over: "1", under: "s" } : { kind: "named", text: "1/s" },
  check: ({ lower, upper }) => requireOrderedLimits(lower, upper),
  ...elementwise("initial", "lower", "upper"),
  compute(params, builder) {
    const [width] = builder.outputWidths;
    const outputs = builder.input(IN, width).map((u, index) => {
      const [initial, lower, upper] = [params.initial, params.lower, params.upper].map((values) =>
        elementOf(values, index),
      );
      const state = builder.state(Math.min(Math.max(initial, lower), upper));
      const output = clamp(builder, state, lower, upper);
      state.rate = limitedRate(builder, state, u, lower, upper);
      if (params.reset === "none") return output;
      const value = builder.isWired(TO) ? builder.input(TO, width)[index] : constant(initial);
      const resets = resetter(builder, state, params.reset, builder.input(RESET, width)[index], value, [lower, upper]);
      state.rate = restartedBy(resets, state.rate);
      return restartedBy(resets, output);
    });
    return [outputs];
  },
});
