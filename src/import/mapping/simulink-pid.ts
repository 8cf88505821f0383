import { chosen, operand } from "./fields";
import type { MappingTable, Reading } from "./mapping";
import { limitsOf } from "./simulink-continuous";
import {
  composite,
  filter,
  joiner,
  paramOf,
  type Plain,
  requiredSampleTime,
  requireSettings,
  series,
} from "./simulink-reading";

/** The expressions of P + I/s + D·N·s/(s + N). */
type Gains = Record<"P" | "I" | "D" | "N", string>;

function gainsOf(reading: Reading): Gains {
  const terms = chosen(reading, "Controller", "PID", { PID: "PID", PI: "PI", PD: "PD", P: "P", I: "I" });
  const isIdeal = chosen(reading, "Form", "Parallel", { Parallel: false, Ideal: true }) && terms.includes("P");
  const factor = isIdeal ? `${operand(reading, "P", "1")}*` : "";
  const gain = (name: string, fallback: string, scale = "") =>
    terms.includes(name) ? scale + operand(reading, name, fallback) : "0";
  const N = terms.includes("D") ? operand(reading, "N", "100") : "100";
  return { P: gain("P", "1"), I: gain("I", "1", factor), D: gain("D", "0", factor), N };
}

function continuous(reading: Reading, { P, I, D, N }: Gains): Plain {
  const [kp, ki, kd, filterTime] = [P, I, D, `1/${N}`].map((text) => paramOf(reading, text, "number"));
  const params = { kp, ki, kd, filterTime };
  if (!reading.isOn("LimitOutput", false)) return filter("pid", params);
  if (!chosen(reading, "AntiWindupMode", "none", { none: false, "back-calculation": true }))
    return series({ pid: filter("pid", params), limit: filter("saturation", limitsOf(reading)) });
  const trackingTime = paramOf(reading, `1/${operand(reading, "Kb", "1")}`, "number");
  return filter("pid", { ...params, ...limitsOf(reading), trackingTime });
}

/** Each method stands for 1/s as h·n(z)/(z − 1), with this n. */
const NUMERATORS = { "Forward Euler": "[0 1]", "Backward Euler": "[1 0]", Trapezoidal: "[0.5 0.5]" };

function discrete(reading: Reading, { P, I, D, N }: Gains): Plain {
  const h = requiredSampleTime(reading, "-1");
  const branch = (num: string, den: string) =>
    filter("discreteTransferFunction", {
      num: paramOf(reading, num, "vector"),
      den: paramOf(reading, den, "vector"),
      sampleTime: paramOf(reading, h, "number"),
    });
  const method = (name: string) => `${h}*${chosen(reading, name, "Forward Euler", NUMERATORS)}`;
  const derivative = reading.isOn("UseFilter", true)
    ? branch(`${D}*${N}*[1 -1]`, `[1 -1] + ${N}*${method("FilterMethod")}`)
    : branch(`${D}*[1 -1]`, `${h}*[1 0]`);
  const pid = composite(
    1,
    {
      P: [branch(P, "1"), "in1"],
      I: [branch(`${I}*${method("IntegratorMethod")}`, "[1 -1]"), "in1"],
      D: [derivative, "in1"],
      sum: [joiner("sum", 3, { signs: "+++" }), "P", "I", "D"],
    },
    "sum",
  );
  if (!reading.isOn("LimitOutput", false)) return pid;
  requireSettings(reading, { AntiWindupMode: "none" });
  return series({ pid, limit: filter("saturation", limitsOf(reading)) });
}

function pid(reading: Reading, domain: string): Plain {
  requireSettings(reading, { ControllerParametersSource: "internal", InitialConditionSource: "internal" });
  requireSettings(reading, { ExternalReset: "none", TrackingMode: "off", SatLimitsSource: "internal" });
  requireSettings(reading, { LimitIntegrator: "off", UseKiTs: "off", UseExternalTs: "off" });
  for (const name of [
    "InitialConditionForIntegrator",
    "InitialConditionForFilter",
    "DifferentiatorICPrevScaledInput",
  ]) {
    if (reading.numbers(operand(reading, name, "0")).some((value) => value !== 0))
      reading.refuse(`Its ${name} is not 0.`, "Set it to 0, or build the controller from Integrator and Gain blocks.");
  }
  const convert = chosen(reading, "TimeDomain", domain, { "Continuous-time": continuous, "Discrete-time": discrete });
  return convert(reading, gainsOf(reading));
}

export const PID: MappingTable = {
  "PID Controller"(reading) {
    // The old block of this name has a plain Derivative inside.
    if (!reading.block.source?.startsWith("simulink_extras")) return pid(reading, "Continuous-time");
    reading.notice("Its derivative is taken after a lag of 0.1 ms, and not over the solver's steps.");
    return continuous(reading, { ...gainsOf(reading), N: "1e4" });
  },
  "PID Controller (with Approximate Derivative)": (reading) => continuous(reading, gainsOf(reading)),
  "Discrete PID Controller": (reading) => pid(reading, "Discrete-time"),
};
