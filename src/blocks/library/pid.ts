import { defineBlock } from "../define";
import { requireOrderedLimits } from "../limits";
import { optional, period } from "../params";
import { PID_GAINS, PID_LIMITS } from "../pid-params";
import { IN_AND_OUT, requireWidth } from "../ports";
import { clamp } from "../switching";
import { constant, formula, type Term, weightedSum } from "../terms";

export default defineBlock({
  type: "pid",
  title: "PID",
  category: "Continuous",
  keywords: ["pid controller", "pi", "pd", "regulator", "anti-windup"],
  icon: "M3 20C6 20 6 4 10 4S13 13 16 11S19 9 21 9",
  help: "A PID controller of the error at its input: kp + ki / s + kd·s / (filterTime·s + 1). At a limit, anti-windup draws its integral back.",
  params: {
    ...PID_GAINS,
    filterTime: period({
      label: "Filter time",
      help: "The lag that smooths the derivative.",
      default: 0.01,
      appliesIf: ({ kd }) => kd !== 0,
    }),
    ...PID_LIMITS,
    trackingTime: optional(
      period({
        label: "Tracking time",
        help: "How fast the integral is drawn back at a limit. Empty: kp / ki, or 1 s if kp is 0.",
        appliesIf: ({ ki, lower, upper }) => ki !== 0 && (lower !== -Infinity || upper !== Infinity),
      }),
    ),
  },
  ports: () => IN_AND_OUT,
  follows: () => ["kp", "ki", "kd", "filterTime", "lower", "upper", "trackingTime"],
  face: () => ({ kind: "text", text: "PID(s)" }),
  check: ({ lower, upper }) => requireOrderedLimits([lower], [upper]),
  checkWidths: (_, inputs, ports) => requireWidth(1, inputs, ports),
  compute({ kp, ki, kd, filterTime, lower, upper, trackingTime = Math.abs(kp / ki) || 1 }, builder) {
    const [error] = builder.input(0);
    const first = builder.firstParams;
    const integral = ki === 0 && first.ki === 0 ? undefined : builder.state(0);
    let slope: Term = constant(0);
    if (kd !== 0 || first.kd !== 0) {
      const smoothed = builder.state(0);
      slope = smoothed.rate = formula`(${error} - ${smoothed}) / ${filterTime}`;
    }
    const wanted = weightedSum([kp, 1, kd], [error, integral ?? constant(0), slope]);
    const output = clamp(builder, wanted, lower, upper);
    if (integral) integral.rate = formula`${ki} * ${error} + (${output} - ${wanted}) / ${trackingTime}`;
    return [[output]];
  },
});
