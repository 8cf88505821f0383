import { LEAST_RELATIVE } from "../../sim/continuous/error-control";
import { ProcessModel } from "../../sim/continuous/process";
import { ProcessEquations } from "../../sim/continuous/process-equations";
import { defineBlock } from "../define";
import { anyValue, code, count, optional } from "../params";
import { numbered, requireWidth } from "../ports";
import { call, formula, restartedBy } from "../terms";

const TEMPLATE = `import type { Process } from "tickloom";

// A ball, with its height and its speed as states.
export default function* (p: Process) {
  p.state.set([0.2, 0]);
  p.derivatives = (t, x, rate) => {
    rate[0] = x[1];
    rate[1] = -9.81;
  };
  // Each phase ends as the ball meets the floor. When the bounces have died down, so does the process.
  do {
    yield* p.integrate(Infinity, (x) => x[0] <= 0 && x[1] < 0);
    p.state[1] *= -0.8;
  } while (p.state[1] > 0.01);
}
`;

export default defineBlock({
  type: "process",
  title: "Process",
  category: "Continuous",
  keywords: ["odemx", "hybrid", "state event", "continuous process", "bouncing ball"],
  icon: "M3 4C6 6 7 13 8 20C10 8 14 8 16 20C17 14 20 14 21 20",
  help: "A continuous process in TypeScript: phases of integration, each ended by a time, a state event or an interrupt, with code between them.",
  params: {
    code: code({
      label: "Code",
      help: "Its default export is a generator.",
      suggested: "process.ts",
      template: TEMPLATE,
    }),
    arg: optional(anyValue({ label: "Argument", help: "Any value, which the code gets as p.arg." })),
    states: count({ label: "States", help: "How many numbers p.state has. Each is an output.", suggested: 2, min: 1 }),
    inputs: count({ label: "Inputs", help: "Signals, which the derivatives and the events get.", default: 0, min: 0 }),
  },
  ports: ({ states, inputs }) => ({
    inputs: [...numbered("in", inputs, "signal"), { name: "interrupt", kind: "event" }],
    outputs: numbered("state", states, "computed"),
  }),
  face: ({ code }) => ({ kind: "card", family: "code", file: code }),
  checkWidths: ({ inputs }, widths, ports) => requireWidth(1, widths.slice(0, inputs), ports),
  compute({ code, arg, states, inputs }, builder) {
    const equations = new ProcessEquations(states, inputs);
    const x = Array.from({ length: states }, () => builder.state(0, equations));
    const point = [...x, ...Array.from({ length: inputs }, (_, port) => builder.input(port)[0])];
    const [phases] = builder.companion({
      create(site) {
        const { inputNames } = site;
        equations.errorLimit.limit = Math.max(site.tolerances.relative, LEAST_RELATIVE);
        return new ProcessModel(site.identity, site.context, {
          module: site.module(code),
          arg,
          inputNames,
          equations,
          point: site.follow(point, inputNames.length),
          slot: site.slotOf(x[0]),
          phases: site.held,
        });
      },
    });
    const rates = restartedBy(phases, call(equations.rates, equations.point, point));
    x.forEach((state, index) => (state.rate = formula`${rates}[${index}]`));
    return x.map((state) => [restartedBy(phases, state)]);
  },
});
