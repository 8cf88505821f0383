import { Phase } from "../../sim/devs/clock";
import { Reactor } from "../../sim/discrete/reactor";
import { EDGE_KINDS, EdgeDetector, type EdgeKind, signOf } from "../../sim/ports/edge";
import { type Builder, defineBlock } from "../define";
import { requireOrderedLimits } from "../limits";
import { choice, flag, vector } from "../params";
import { COMPUTED_OUT, elementOf, elementwise, SIGNAL_IN } from "../ports";
import { startAt } from "../start";
import { clamp, limitedRate, truthOf } from "../switching";
import { constant, formula, restartedBy, type State, type Term } from "../terms";

const [IN, RESET] = [0, 1];
const group = "Limits and reset";

const isPlain = ({ reset, startsAtInput }: { reset: string; startsAtInput: boolean }) =>
  reset === "none" && !startsAtInput;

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
      help: "At these edges of the input reset, it takes the value of the input to, or its initial value if that is open. With level, it keeps that value while reset is not 0.",
      options: ["none", ...EDGE_KINDS, "level"],
      default: "none",
      group,
    }),
    startsAtInput: flag({
      label: "Starts at the input to",
      help: "That input's value at time 0 takes the place of the initial value.",
      group,
    }),
  },
  ports: ({ reset, startsAtInput }) => ({
    inputs: [
      ...SIGNAL_IN,
      ...(reset === "none" ? [] : [{ name: "reset", kind: "trigger" } as const]),
      ...(isPlain({ reset, startsAtInput }) ? [] : [{ name: "to", kind: "signal" } as const]),
    ],
    outputs: COMPUTED_OUT,
  }),
  // A reset keeps to the limits that it was made with.
  follows: (params) => (isPlain(params) ? ["lower", "upper"] : []),
  face: (params) => (isPlain(params) ? { kind: "fraction", over: "1", under: "s" } : { kind: "named", text: "1/s" }),
  check: ({ lower, upper }) => requireOrderedLimits(lower, upper),
  ...elementwise("initial", "lower", "upper"),
  compute(params, builder) {
    const [width] = builder.outputWidths;
    const { reset } = params;
    const to = reset === "none" ? RESET : RESET + 1;
    const triggers = reset === "none" ? [] : builder.input(RESET, width);
    const values = !isPlain(params) && builder.isWired(to) ? builder.input(to, width) : [];
    const outputs = builder.input(IN, width).map((u, index) => {
      const [initial, lower, upper] = [params.initial, params.lower, params.upper].map((list) =>
        elementOf(list, index),
      );
      const state = builder.state(Math.min(Math.max(initial, lower), upper));
      let output = clamp(builder, state, lower, upper);
      state.rate = limitedRate(builder, state, u, lower, upper);
      if (isPlain(params)) return output;
      const value = values.at(index) ?? constant(initial);
      const jumps = params.startsAtInput ? [startAt(builder, state, value, [lower, upper])] : [];
      if (reset === "level") {
        const isHeld = truthOf(builder, triggers[index]);
        jumps.push(resetter(builder, state, "either", isHeld, value, [lower, upper]));
        state.rate = formula`${isHeld} ? 0 : ${state.rate}`;
        output = formula`${isHeld} ? ${clamp(builder, value, lower, upper)} : ${output}`;
      } else if (reset !== "none") jumps.push(resetter(builder, state, reset, triggers[index], value, [lower, upper]));
      const restarted = (term: Term) => jumps.reduce((inner, jump) => restartedBy(jump, inner), term);
      state.rate = restarted(state.rate);
      return restarted(output);
    });
    return [outputs];
  },
});
