import { scalarReader } from "../../sim/continuous/followed";
import { SmoothDelay } from "../../sim/continuous/smooth-delay";
import { type Ticks, toTicks } from "../../sim/devs/time";
import { StepwiseDelay } from "../../sim/discrete/stepwise-delay";
import { type Builder, defineBlock } from "../define";
import { curve } from "../faces";
import { each, finite, vector } from "../params";
import { elementOf, elementwise, IN_AND_OUT } from "../ports";
import { captured, formula, restartedBy, type Term, time } from "../terms";

function delayStepwise(builder: Builder, u: Term, delay: Ticks, initial: number): Term {
  return builder.companion({
    role: "queue",
    create: (site) =>
      new StepwiseDelay(site.identity, site.context, {
        read: scalarReader(site.follow([u])),
        signal: site.held,
        delay,
        initial,
      }),
  })[0];
}

function delaySmooth(builder: Builder, u: Term, delay: Ticks, initial: number): Term {
  let line: SmoothDelay;
  const [jumps] = builder.companion({
    role: "history",
    create({ identity, context, held, tolerances, eventStep, ...site }) {
      return (line = new SmoothDelay(identity, context, {
        input: site.follow([u]),
        jumps: held,
        delay,
        initial,
        tolerances,
        margin: 2 * eventStep,
      }));
    },
  });
  const played = formula`${captured((t: number) => line.outputAt(t))}(${time()})`;
  return restartedBy(jumps, { ...played, limit: (now) => line.limit(now) });
}

export default defineBlock({
  type: "transportDelay",
  title: "Transport delay",
  category: "Continuous",
  keywords: ["dead time", "time delay", "latency", "lag"],
  help: "Repeats its input later: out(t) = in(t − delay). A stepwise signal stays stepwise, and each jump comes out at its exact time.",
  idStem: "delay",
  params: {
    delay: each(
      finite({
        label: "Delay",
        unit: "s",
        help: "No solver behind it takes a longer step.",
        suggested: 0.1,
        min: 0,
      }),
    ),
    initial: vector({ label: "Initial value", help: "The output until the delay has passed.", default: 0 }),
  },
  ports: () => IN_AND_OUT,
  face: () => curve("M2 9C4 2 7 2 9 9S14 16 16 9M2 18H8C10 11 13 11 15 18S20 24 22 18"),
  ...elementwise("delay", "initial"),
  compute: ({ delay, initial }, builder) => [
    builder.input(0, builder.outputWidths[0]).map((u, index) => {
      const ticks = toTicks(elementOf(delay, index));
      if (ticks === 0) return u;
      return builder.asSmoothAs(u, (isSmooth) =>
        (isSmooth ? delaySmooth : delayStepwise)(builder, u, ticks, elementOf(initial, index)),
      );
    }),
  ],
});
