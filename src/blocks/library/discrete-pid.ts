import { defineBlock } from "../define";
import { sampled } from "../discrete";
import { requireOrderedLimits } from "../limits";
import { finite, period } from "../params";
import { PID_GAINS, PID_LIMITS } from "../pid-params";
import { requireWidth } from "../ports";

const params = {
  ...PID_GAINS,
  filterTime: finite({
    label: "Filter time",
    unit: "s",
    help: "The lag that smooths the derivative.",
    default: 0,
    min: 0,
  }),
  ...PID_LIMITS,
  sampleTime: period({
    label: "Sample time",
    help: "From one sample to the next. In a diagram that code calls, give the task's period.",
    suggested: 0.01,
  }),
};

const [INTEGRAL, DERIVATIVE, LAST_INPUT] = [0, 1, 2];

export default defineBlock({
  type: "discretePid",
  title: "Discrete PID",
  keywords: ["pid controller", "pi", "pd", "regulator"],
  icon: "M3 20C6 20 6 4 10 4S13 13 16 11S19 9 21 9",
  help: "A PID controller of the error at its input. It integrates by forward and differentiates by backward differences, and for anti-windup stops integrating into a limit.",
  idStem: "pid",
  params,
  follows: () => ["kp", "ki", "kd", "filterTime", "lower", "upper"],
  face: () => ({ kind: "text", text: "PID(z)" }),
  check: ({ lower, upper }) => requireOrderedLimits([lower], [upper]),
  checkWidths: (_, inputs, ports) => requireWidth(1, inputs, ports),
  ...sampled<typeof params>({
    feedsThrough: ({ kp, kd }) => kp !== 0 || kd !== 0,
    system({ kp, ki, kd, filterTime, lower, upper, sampleTime }) {
      const state = new Float64Array(3);
      const derivativeOf = (error: number) =>
        (filterTime * state[DERIVATIVE] + kd * (error - state[LAST_INPUT])) / (filterTime + sampleTime);
      const unlimited = (error: number) => kp * error + state[INTEGRAL] + derivativeOf(error);
      return {
        inputWidth: 1,
        state,
        output: ([error], out) => (out[0] = Math.min(Math.max(unlimited(error), lower), upper)),
        update([error]) {
          const [wanted, gained] = [unlimited(error), ki * sampleTime * error];
          const windsUp = gained > 0 ? wanted >= upper : wanted <= lower;
          state.set([state[INTEGRAL] + (windsUp ? 0 : gained), derivativeOf(error), error]);
        },
      };
    },
  }),
});
