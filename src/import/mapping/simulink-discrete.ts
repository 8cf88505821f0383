import type { Values } from "../../model/document";
import { chosen, operand } from "./fields";
import type { MappingTable, Reading } from "./mapping";
import { fraction, limitsOf, stateSpace, zeroPole } from "./simulink-continuous";
import {
  filter,
  hold,
  paramOf,
  type Plain,
  requiredSampleTime,
  requireSettings,
  sampleTimeOf,
  unchanged,
} from "./simulink-reading";

/** An inherited sample time is left out. A diagram that code calls needs none, and any other is refused. */
function timing(reading: Reading, fallback = "1"): Values {
  const sampleTime = sampleTimeOf(reading, fallback);
  return sampleTime === undefined ? {} : { sampleTime: paramOf(reading, sampleTime, "number") };
}

const initialOf = (reading: Reading) => reading.param(["InitialCondition", "X0", "vinit"], "0", "vector");

function holdIfDiscrete(reading: Reading, fallback: string, name: string): Plain {
  const sampleTime = sampleTimeOf(reading, fallback, name);
  return sampleTime === undefined ? unchanged() : hold(reading, sampleTime);
}

function discreteFraction(reading: Reading, num: string, den: string, timeFallback = "1"): Plain {
  requireSettings(reading, { NumeratorSource: "Dialog", DenominatorSource: "Dialog", InitialStatesSource: "Dialog" });
  requireSettings(reading, { ExternalReset: "None" });
  if (reading.numbers(operand(reading, "InitialStates", "0")).some((state) => state !== 0))
    reading.refuse("Its initial states are not 0.", "Use a Discrete State-Space block, which can start anywhere.");
  return fraction(reading, "discreteTransferFunction", num, den, timing(reading, timeFallback));
}

/** From polynomials in 1/z: zeros at the end make them equally long, and so polynomials in z. */
function discreteFilter(reading: Reading, num: string, den: string, timeFallback?: string): Plain {
  const padded = (text: string, other: string) => `[${text}, zeros(1, max(0, numel(${other}) - numel(${text})))]`;
  return discreteFraction(reading, padded(num, den), padded(den, num), timeFallback);
}

const METHODS = { "Forward Euler": "forward", "Backward Euler": "backward", Trapezoidal: "trapezoid" };
const methodsOf = (prefix: string) =>
  Object.fromEntries(Object.entries(METHODS).map(([name, method]) => [prefix + name, method]));

function discreteIntegrator(reading: Reading): Plain {
  requireSettings(reading, { ExternalReset: "none", InitialConditionSource: "internal" });
  requireSettings(reading, { ShowSaturationPort: "off", ShowStatePort: "off" });
  const methods = { ...methodsOf("Integration: "), ...methodsOf("Accumulation: "), ...METHODS };
  const gain = operand(reading, "gainval", "1");
  const accumulates = reading.text("IntegratorMethod", "").startsWith("Accumulation");
  const start = reading.text(["InitialConditionSetting", "InitialConditionMode"], "Auto");
  return filter("accumulator", {
    gain: paramOf(reading, accumulates ? gain : `${gain}*${requiredSampleTime(reading, "1")}`, "vector"),
    method: chosen(reading, "IntegratorMethod", "Integration: Forward Euler", methods),
    initial: initialOf(reading),
    ...(/output/i.test(start) && { startsAtInitial: true }),
    ...limitsOf(reading),
    ...timing(reading),
  });
}

function delay(reading: Reading, length: string): Plain {
  requireSettings(reading, { DelayLengthSource: "Dialog", InitialConditionSource: "Dialog" });
  requireSettings(reading, { ExternalReset: "None", ShowEnablePort: "off" });
  const [samples] = reading.numbers(length);
  if (samples === 0) return holdIfDiscrete(reading, "-1", "SampleTime");
  if (samples > 1 && reading.numbers(operand(reading, ["InitialCondition", "vinit"], "0")).length > 1)
    reading.refuse("It has several initial values and several samples of delay.", "Use a row of Unit Delay blocks.");
  const params = { samples: paramOf(reading, length, "number"), initial: initialOf(reading) };
  return filter("unitDelay", { ...params, ...timing(reading, reading.text("samptime", "-1")) });
}

export const DISCRETE: MappingTable = {
  UnitDelay: (reading) => filter("unitDelay", { initial: initialOf(reading), ...timing(reading) }),
  Memory: (reading) => filter("unitDelay", { initial: initialOf(reading) }),
  Delay: (reading) => delay(reading, operand(reading, "DelayLength", "2")),
  "Integer Delay": (reading) => delay(reading, operand(reading, "NumDelays", "4")),
  ZeroOrderHold: (reading) => holdIfDiscrete(reading, "1", "SampleTime"),
  RateTransition(reading) {
    requireSettings(reading, { OutPortSampleTimeOpt: "Specify" });
    reading.notice(
      "It only samples and holds. From a slow rate to a fast one, Simulink may also delay by one slow sample.",
      "If it does, put a unit delay before it.",
    );
    return holdIfDiscrete(reading, "-1", "OutPortSampleTime");
  },
  DiscreteIntegrator: discreteIntegrator,
  DiscreteStateSpace: (reading) => stateSpace(reading, "discreteStateSpace", timing(reading)),
  DiscreteZeroPole: (reading) => zeroPole(reading, "discreteTransferFunction", "[0 0.5]", timing(reading)),
  DiscreteTransferFcn: (reading) =>
    discreteFraction(reading, operand(reading, "Numerator", "[1]"), operand(reading, "Denominator", "[1 0.5]")),
  DiscreteFilter: (reading) =>
    discreteFilter(reading, operand(reading, "Numerator", "[1]"), operand(reading, "Denominator", "[1 0.5]")),
  DiscreteFir(reading) {
    requireSettings(reading, { CoefSource: "Dialog parameters", FilterStructure: "Direct form" });
    return discreteFilter(reading, operand(reading, ["Coefficients", "NumCoeffs"], "[0.5 0.5]"), "1", "-1");
  },
};
