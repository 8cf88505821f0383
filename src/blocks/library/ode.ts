import { defineBlock } from "../define";
import { signalFormula } from "../formula-param";
import { namedInputs, requireSignalNames, termsOfFormula, tryFormula } from "../formula-terms";
import { finite, names, optional, text } from "../params";
import { table } from "../table-param";

const STATE_COLUMNS = {
  name: text({ label: "Name", help: "In the formulas, and of its output.", suggested: "x" }),
  rate: signalFormula({
    label: "Rate",
    help: "Its derivative, from the states, the inputs, t and the parameters.",
    suggested: "0",
  }),
  initial: optional(finite({ label: "Initial", help: "Its value at time 0. Empty: 0." })),
};

export default defineBlock({
  type: "ode",
  title: "ODE",
  category: "Continuous",
  keywords: ["differential equation", "nonlinear plant", "dynamics", "states", "rates"],
  icon: "M3 11L10 20M10 11L3 20M6.5 6V6.5M14 13H21M14 17H21",
  help: "A system of differential equations: each state has a name, and a formula for its rate. Every state is an output.",
  idStem: "plant",
  params: {
    inputs: names({ label: "Inputs", help: "The names of its input ports.", default: [], suggested: ["u"] }),
    states: table({
      label: "States",
      help: "Each rate is a formula of the states, the inputs, the time t and the parameters.",
      noun: "state",
      columns: STATE_COLUMNS,
      suggested: [
        { name: "x", rate: "v", initial: 1 },
        { name: "v", rate: "u - 40*sin(x) - v" },
      ],
    }),
  },
  ports: ({ inputs, states }) => ({
    inputs: inputs.map((name) => ({ name, kind: "signal" })),
    outputs: [...new Set(states.map(({ name }) => name))].map((name) => ({ name, kind: "computed" })),
  }),
  follows: () => ["states"],
  face: ({ states }) => ({ kind: "named", text: states.map(({ name, rate }) => `${name}′ = ${rate.text}`).join("\n") }),
  check({ inputs, states }) {
    if (states.length === 0) return { param: "states", cause: "It has no states.", cure: "Add one, with its rate." };
    return (
      requireSignalNames("inputs", inputs) ??
      requireSignalNames("states", [...inputs, ...states.map(({ name }) => name)])
    );
  },
  checkWidths({ inputs, states }, widths) {
    const signals = [
      ...inputs.map((name, port) => [name, widths[port]] as const),
      ...states.map(({ name }) => [name, 1] as const),
    ];
    for (const { name, rate } of states) {
      const result = tryFormula(rate, signals);
      if (result === 1) continue;
      const { cause, cure } =
        typeof result === "number"
          ? { cause: `Its rate has ${result} elements.`, cure: "Make it one number." }
          : result;
      return { param: "states", cause: `State "${name}": ${cause}`, cure };
    }
    return undefined;
  },
  compute({ inputs, states }, builder) {
    const x = states.map(({ initial = 0 }) => builder.state(initial));
    const signals = new Map([
      ...namedInputs(inputs, builder),
      ...states.map(({ name }, index): [string, typeof x] => [name, [x[index]]]),
    ]);
    states.forEach(({ rate }, index) => ([x[index].rate] = termsOfFormula(rate, signals, builder)));
    return x.map((state) => [state]);
  },
});
