import { RateLimiter } from "../../sim/continuous/rate-limiter";
import { defineBlock } from "../define";
import { curve } from "../faces";
import { finite, flag, param, type ParamInfo } from "../params";
import { elementwise, IN_AND_OUT } from "../ports";
import { captured, formula, time } from "../terms";

const rate = (info: ParamInfo<number>) =>
  param("number", "a number above 0, also for a fall; =inf for no limit", { unit: "1/s", ...info }, (value) =>
    typeof value === "number" && value > 0 ? value : undefined,
  );

export default defineBlock({
  type: "rateLimiter",
  title: "Rate limiter",
  category: "Nonlinear",
  keywords: ["slew rate", "ramp", "slope limit"],
  help: "Follows its input exactly, but never rises or falls faster than its limits.",
  params: {
    rising: rate({ label: "Rising", help: "The most that it rises in a second.", suggested: 2 }),
    falling: rate({ label: "Falling", help: "The most that it falls in a second.", suggested: 2 }),
    initial: finite({
      label: "Initial value",
      help: "The output at time 0.",
      default: 0,
      appliesIf: ({ startsAtInput }) => !startsAtInput,
    }),
    startsAtInput: flag({ label: "Starts at its input", help: "The output at time 0 is the input's value then." }),
  },
  ports: () => IN_AND_OUT,
  face: () => curve("M2 19H6L16 5H22M6 15V13M6 10V8M6 5H8M11 5H13"),
  ...elementwise(),
  compute: (limits, builder) => [
    builder.input(0).map((u) => {
      let limiter: RateLimiter;
      const [slope, value, start] = builder.companion({
        role: "ramp",
        width: 3,
        create: (site) => (limiter = new RateLimiter(site.identity, site.context, site.held, site.follow([u]), limits)),
      });
      const following = captured((t: number, input: number) => limiter.following(t, input));
      return formula`${slope} === 0 ? ${following}(${time()}, ${u}) : ${value} + ${slope} * (${time()} - ${start})`;
    }),
  ],
});
