import type { Values } from "../../model/document";
import { chosen, operand } from "./fields";
import type { MappingTable, Reading } from "./mapping";
import { matrixGain } from "./simulink-math";
import {
  composite,
  filter,
  hold,
  isEmpty,
  joiner,
  numbered,
  paramOf,
  partOf,
  type Plain,
  requireSettings,
  sampleTimeOf,
  series,
  sizeOfValue,
} from "./simulink-reading";

export function limitsOf(reading: Reading): Values {
  if (!reading.isOn("LimitOutput", false)) return {};
  return {
    lower: reading.param("LowerSaturationLimit", "-inf", "vector"),
    upper: reading.param("UpperSaturationLimit", "inf", "vector"),
  };
}

function integrator(reading: Reading): Plain {
  requireSettings(reading, { ShowSaturationPort: "off", ShowStatePort: "off", WrapState: "off" });
  const edges = { none: "none", rising: "rising", falling: "falling", either: "either" };
  const reset = chosen(reading, "ExternalReset", "none", { ...edges, level: "level", "level hold": "level" });
  const startsAtInput = chosen(reading, "InitialConditionSource", "internal", { internal: false, external: true });
  const params = {
    ...(startsAtInput ? { startsAtInput } : { initial: reading.param("InitialCondition", "0", "vector") }),
    ...limitsOf(reading),
    ...(reset !== "none" && { reset }),
  };
  const inputs = ["in", ...(reset === "none" ? [] : ["reset"]), ...(startsAtInput ? ["to"] : [])];
  return { ...filter("integrator", params), inputs };
}

/** From the expressions of its four matrices and its initial state. Without states it is a gain. */
function linearSystem(reading: Reading, type: string, matrices: string[], initial: string, more?: Values): Plain {
  if (isEmpty(reading, matrices[0])) {
    const gain = matrixGain(reading, matrices[3]);
    return more?.sampleTime === undefined ? gain : series({ gain, hold: filter("zeroOrderHold", more) });
  }
  const [A, B, C, D] = matrices.map((text) => (isEmpty(reading, text) ? 0 : paramOf(reading, text, "matrix")));
  return filter(type, {
    A,
    B,
    C,
    D,
    initial: isEmpty(reading, initial) ? 0 : paramOf(reading, initial, "vector"),
    ...more,
  });
}

export function stateSpace(reading: Reading, type: string, more?: Values): Plain {
  const matrices = ["A", "B", "C", "D"].map((name) => operand(reading, name, "1"));
  return linearSystem(reading, type, matrices, operand(reading, ["InitialCondition", "X0"], "0"), more);
}

/** Each row of the numerator gives an element of the output. */
export function fraction(reading: Reading, type: string, num: string, den: string, more?: Values): Plain {
  const over = (text: string) =>
    filter(type, { num: paramOf(reading, text, "vector"), den: paramOf(reading, den, "vector"), ...more });
  const [rows] = sizeOfValue(reading, num);
  if (rows <= 1) return over(num);
  const ids = numbered("row", rows);
  const parts = ids.map((id, row) => [id, [over(`((1:${rows}) == ${row + 1})*${num}`), "in1"]] as const);
  return composite(1, { ...Object.fromEntries(parts), mux: [joiner("mux", rows, { inputs: rows }), ...ids] }, "mux");
}

export function zeroPole(reading: Reading, type: string, poles: string, more?: Values): Plain {
  const zeros = operand(reading, "Zeros", "[1]");
  const gain = operand(reading, "Gain", "[1]");
  if (reading.numbers(gain).length > 1) reading.refuse("It has several outputs.", "Use one block for each, and a Mux.");
  return fraction(
    reading,
    type,
    `${gain}*real(poly(${zeros}))`,
    `real(poly(${operand(reading, "Poles", poles)}))`,
    more,
  );
}

function ltiSystem(reading: Reading): Plain {
  const system = `ss(${operand(reading, "sys", "tf(1,[1 1])")})`;
  const field = (name: string) => partOf(system, `.${name}`);
  const [matrices, initial] = [["a", "b", "c", "d"].map(field), operand(reading, "IC", "[]")];
  const [sampleTime] = reading.numbers(field("Ts"));
  if (sampleTime === 0) return linearSystem(reading, "stateSpace", matrices, initial);
  const timing: Values = sampleTime > 0 ? { sampleTime: paramOf(reading, field("Ts"), "number") } : {};
  return linearSystem(reading, "discreteStateSpace", matrices, initial, timing);
}

function withInitialOutputs(reading: Reading): Plain {
  const den = operand(reading, "D", "[1 1]");
  if (reading.numbers(den).length > 2) {
    reading.notice(
      "An output and an input do not settle all its states. It starts with the output's derivatives at 0.",
      "For another start, use a state-space block.",
    );
  }
  return fraction(reading, "transferFunction", operand(reading, "N", "1"), den, {
    initialOutput: reading.param("Y0", "0", "number"),
    initialInput: reading.param("U0", "0", "number"),
  });
}

function relay(reading: Reading): Plain {
  const contact = filter("relay", {
    onAt: reading.param("OnSwitchValue", "eps", "number"),
    offAt: reading.param("OffSwitchValue", "eps", "number"),
    on: reading.param("OnOutputValue", "1", "number"),
    off: reading.param("OffOutputValue", "0", "number"),
  });
  // It has a memory, so it must not see what happens between samples.
  const sampleTime = sampleTimeOf(reading, "-1");
  return sampleTime === undefined ? contact : series({ hold: hold(reading, sampleTime), relay: contact });
}

export const CONTINUOUS: MappingTable = {
  Integrator: integrator,
  StateSpace: (reading) => stateSpace(reading, "stateSpace"),
  TransferFcn: (reading) =>
    fraction(
      reading,
      "transferFunction",
      operand(reading, "Numerator", "[1]"),
      operand(reading, "Denominator", "[1 2 1]"),
    ),
  ZeroPole: (reading) => zeroPole(reading, "transferFunction", "[0 -1]"),
  "LTI System": ltiSystem,
  "Transfer Fcn (with initial outputs)": withInitialOutputs,
  TransportDelay: (reading) =>
    filter("transportDelay", {
      delay: reading.param("DelayTime", "1", "vector"),
      initial: reading.param(["InitialOutput", "InitialInput"], "0", "vector"),
    }),
  Derivative(reading) {
    reading.notice(
      "Simulink takes differences over its solver's steps. Here it is the derivative after a lag of 0.1 ms.",
      "Change its filter time if the signal is faster than that.",
    );
    return filter("derivative");
  },
  Relay: relay,
  RateLimiter(reading) {
    const rates = {
      rising: reading.param("RisingSlewLimit", "1", "number"),
      falling: paramOf(reading, `-${operand(reading, "FallingSlewLimit", "-1")}`, "number"),
    };
    if (reading.text("SampleTimeMode", "continuous") === "continuous")
      return filter("rateLimiter", { ...rates, startsAtInput: true });
    reading.notice("It inherits its sample time. Here it ramps in continuous time, from its initial condition.");
    return filter("rateLimiter", { ...rates, initial: reading.param("InitialCondition", "0", "number") });
  },
};
