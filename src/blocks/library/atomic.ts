import { UserAtomic } from "../../sim/discrete/user-atomic";
import { defineBlock } from "../define";
import { anyValue, code, names, optional } from "../params";

const TEMPLATE = `import type { Atomic, AtomicContext } from "tickloom";

type State = { sent: number };

// Emits 1, 2, 3, … a tenth of a second after its last transition.
export default ({ log }: AtomicContext): Atomic<State> => ({
  initial: { sent: 0 },
  timeAdvance: () => 0.1,
  output: (state, emit) => emit("out", state.sent + 1),
  internal: (state) => ({ sent: state.sent + 1 }),
  external(state, elapsed, port, value) {
    log(port, value);
    return state;
  },
});
`;

export default defineBlock({
  type: "atomic",
  title: "Atomic model",
  category: "Events",
  keywords: ["devs", "discrete event", "state machine", "queue", "generator"],
  icon: "M3 20H21M7 20V11M7 8V7M16 20V7M16 4V3",
  help: "A Classic DEVS atomic model in TypeScript: a state, a time advance, an output function and two transitions.",
  params: {
    code: code({
      label: "Code",
      help: "Its default export makes the model.",
      suggested: "atomic.ts",
      template: TEMPLATE,
    }),
    arg: optional(anyValue({ label: "Argument", help: "Any value, which the code gets as arg." })),
    inputs: names({ label: "Inputs", help: "The names of its event inputs.", default: [], suggested: ["in"] }),
    outputs: names({ label: "Outputs", help: "The names that it can emit on.", default: [], suggested: ["out"] }),
  },
  ports: ({ inputs, outputs }) => ({
    inputs: inputs.map((name) => ({ name, kind: "event" })),
    outputs: outputs.map((name) => ({ name, kind: "event" })),
  }),
  face: ({ code }) => ({ kind: "card", family: "code", file: code }),
  create: ({ code, arg, inputs, outputs }, site) =>
    new UserAtomic(site.identity, site.context, {
      module: site.module(code),
      arg,
      inputs,
      outputs,
      signals: outputs.map((_, port) => site.signalIfRead(port)),
    }),
});
