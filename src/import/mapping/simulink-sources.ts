import { Struct } from "../../matlab/values";
import type { LineEnd } from "../simulink/diagram";
import { chosen, operand } from "./fields";
import type { MappingTable, Reading } from "./mapping";
import {
  allSampledIfAsked,
  hold,
  isEmpty,
  paramOf,
  partOf,
  type Plain,
  requiredSampleTime,
  requireSettings,
  series,
  sizeOfValue,
  source,
} from "./simulink-reading";
import { typed } from "./simulink-types";

const OWN_CLOCK = { TimeSource: "Use simulation time" };

/** Whether the block takes a matrix at that input, as its elements column by column. */
function takesMatrix({ block, port }: LineEnd): boolean {
  if (block.script !== undefined || ["Display", "Scope", "Terminator"].includes(block.type)) return true;
  const inputs = block.parameters.get("Inputs")?.trim() ?? "2";
  const isLast = port === (Number(inputs) || inputs.length);
  return block.type === "Product" && block.parameters.get("Multiplication") === "Matrix(*)" && !isLast;
}

function constant(reading: Reading): Plain {
  const given = operand(reading, "Value", "1");
  const value = typed(reading, given);
  if (Math.min(...sizeOfValue(reading, value)) <= 1)
    return source("constant", {
      value: value === given ? reading.param("Value", "1", "vector") : paramOf(reading, value, "vector"),
    });
  if (reading.readersOf(1).every(takesMatrix))
    return source("constant", { value: paramOf(reading, `reshape(${value}, 1, [])`, "vector") });
  return reading.refuse(
    "Its value is a matrix, but Tickloom's signals are vectors.",
    "Wire it straight to a MATLAB Function or to the left of a matrix Product, or put it in a Gain.",
  );
}

function sine(reading: Reading): Plain {
  requireSettings(reading, OWN_CLOCK);
  const levels = { amplitude: reading.param("Amplitude", "1", "vector"), bias: reading.param("Bias", "0", "vector") };
  if (!chosen(reading, "SineType", "Time based", { "Time based": false, "Sample based": true })) {
    const [frequency, phase] = [reading.param("Frequency", "1", "vector"), reading.param("Phase", "0", "vector")];
    return source("sine", { ...levels, frequency, phase });
  }
  const samples = operand(reading, "Samples", "10");
  return source("sine", {
    ...levels,
    frequency: paramOf(reading, `2*pi./(${samples}*${requiredSampleTime(reading, "-1")})`, "vector"),
    phase: paramOf(reading, `2*pi*${operand(reading, "Offset", "0")}./${samples}`, "vector"),
  });
}

function pulse(reading: Reading): Plain {
  requireSettings(reading, OWN_CLOCK);
  const kinds = { "Time based": false, "Time-based": false, "Sample based": true, "Sample-based": true };
  const countsSamples = chosen(reading, "PulseType", "Sample based", kinds);
  const unit = countsSamples ? `*${requiredSampleTime(reading, "1")}` : "";
  const [period, width] = [operand(reading, "Period", "2"), operand(reading, "PulseWidth", "1")];
  return source("pulse", {
    amplitude: reading.param("Amplitude", "1", "vector"),
    period: paramOf(reading, period + unit, "vector"),
    duty: paramOf(reading, countsSamples ? `${width}./${period}` : `${width}/100`, "vector"),
    delay: paramOf(reading, operand(reading, "PhaseDelay", "0") + unit, "vector"),
  });
}

function signalGenerator(reading: Reading): Plain {
  requireSettings(reading, OWN_CLOCK);
  const [amplitude, frequency] = [operand(reading, "Amplitude", "1"), operand(reading, "Frequency", "1")];
  const isHertz = chosen(reading, "Units", "Hertz", { Hertz: true, "rad/sec": false });
  const period = `${isHertz ? "1" : "2*pi"}./${frequency}`;
  const vector = (text: string) => paramOf(reading, text, "vector");
  return chosen(reading, "WaveForm", "sine", {
    sine: () =>
      source("sine", { amplitude: vector(amplitude), frequency: vector(isHertz ? `2*pi*${frequency}` : frequency) }),
    // Simulink's square wave starts low, and its sawtooth falls.
    square: () => source("square", { amplitude: vector(`-${amplitude}`), period: vector(period) }),
    sawtooth() {
      if (reading.numbers(frequency).length > 1)
        reading.refuse("It is a sawtooth of several frequencies.", "Use one block for each, and a Mux.");
      return source("sequence", {
        times: vector(`[0, ${period}]`),
        values: paramOf(reading, `[1; -1]*reshape(${amplitude}, 1, [])`, "matrix"),
        after: "repeat",
      });
    },
  })();
}

function noise(reading: Reading, distribution: string, mean: string, deviation: string, sampleTime: string): Plain {
  // Each seed gives an element. The numbers come from the run's own seed.
  const seeds = reading.numbers(operand(reading, ["Seed", "seed"], "0")).length;
  return source("noise", {
    distribution,
    mean: paramOf(reading, seeds > 1 ? `reshape(${mean}, 1, []) + zeros(1, ${seeds})` : mean, "vector"),
    deviation: paramOf(reading, deviation, "vector"),
    sampleTime: paramOf(reading, sampleTime, "number"),
  });
}

const ENDINGS = { "Setting to zero": "zero", "Holding final value": "hold", "Cyclic repetition": "repeat" };

/** A row of `samples` at each multiple of the sample time. The last lasts as long as the others. */
function stairs(reading: Reading, samples: string, sampleTime: string, after: string): Plain {
  const rows = sizeOfValue(reading, samples)[0] === 1 ? `${samples}.'` : samples;
  const last = after === "zero" ? `0*${partOf(rows, "(end, :)")}` : partOf(rows, "(end, :)");
  return source("sequence", {
    times: paramOf(reading, `(0:size(${rows}, 1))*${sampleTime}`, "vector"),
    values: paramOf(reading, `[${rows}; ${last}]`, "matrix"),
    between: "hold",
    after,
  });
}

function fromWorkspace(reading: Reading): Plain {
  const data = operand(reading, "VariableName", "simin");
  const isStruct = reading.value(data) instanceof Struct;
  const [times, values] = (isStruct ? [".time", ".signals.values"] : ["(:, 1)", "(:, 2:end)"]).map((part) =>
    partOf(data, part),
  );
  const after = chosen(reading, "OutputAfterFinalValue", "Extrapolation", { Extrapolation: "extend", ...ENDINGS });
  if (isEmpty(reading, values))
    reading.refuse("Its data has no values.", "Give it a matrix with the times in its first column.");
  if (isEmpty(reading, times)) {
    if (after === "extend")
      reading.refuse("It extrapolates data that has no times.", "Have it hold its final value, or give it times.");
    return stairs(reading, values, requiredSampleTime(reading, "0"), after);
  }
  if (after === "repeat")
    reading.refuse("It repeats data that has times, which Simulink does not do.", "Use a Repeating Sequence.");
  const isLinear = reading.isOn("Interpolate", true);
  return source("sequence", {
    times: paramOf(reading, times, "vector"),
    values: paramOf(reading, values, "matrix"),
    between: isLinear ? "linear" : "hold",
    before: isLinear ? "extend" : "zero",
    after,
  });
}

export const SOURCES: MappingTable = {
  Constant: constant,
  Ground: () => source("ground"),
  Clock: () => source("clock"),
  DigitalClock: (reading) => series({ clock: source("clock"), hold: hold(reading, requiredSampleTime(reading, "1")) }),
  DiscretePulseGenerator: pulse,
  SignalGenerator: signalGenerator,
  ...allSampledIfAsked({
    Sin: sine,
    FromWorkspace: fromWorkspace,
    Step: (reading) =>
      source("step", {
        time: reading.param("Time", "1", "vector"),
        before: reading.param("Before", "0", "vector"),
        after: reading.param("After", "1", "vector"),
      }),
  }),
  Ramp: (reading) =>
    source("ramp", {
      slope: reading.param("slope", "1", "vector"),
      start: reading.param("start", "0", "vector"),
      initial: reading.param(["InitialOutput", "X0"], "0", "vector"),
    }),
  RandomNumber(reading) {
    const deviation = `sqrt(${operand(reading, "Variance", "1")})`;
    return noise(reading, "normal", operand(reading, "Mean", "0"), deviation, requiredSampleTime(reading, "-1"));
  },
  UniformRandomNumber(reading) {
    const [low, high] = [operand(reading, "Minimum", "-1"), operand(reading, "Maximum", "1")];
    const [mean, deviation] = [`(${low} + ${high})/2`, `(${high} - ${low})/sqrt(12)`];
    return noise(reading, "uniform", mean, deviation, requiredSampleTime(reading, "-1"));
  },
  "Band-Limited White Noise"(reading) {
    const sampleTime = requiredSampleTime(reading, "0.1", "Ts");
    return noise(reading, "normal", "0", `sqrt(${operand(reading, "Cov", "0.1")}/${sampleTime})`, sampleTime);
  },
  "Repeating Sequence": (reading) =>
    source("sequence", {
      times: reading.param("rep_seq_t", "[0 2]", "vector"),
      values: reading.param("rep_seq_y", "[0 2]", "matrix"),
      before: "extend",
      after: "repeat",
    }),
  "Repeating Sequence Stair": (reading) =>
    stairs(reading, operand(reading, "OutValues", "[3 1 4 2 1]"), requiredSampleTime(reading, "-1", "tsamp"), "repeat"),
  "Signal From Workspace"(reading) {
    requireSettings(reading, { nsamps: "1" });
    const after = chosen(reading, "OutputAfterFinalValue", "Setting to zero", ENDINGS);
    return stairs(reading, operand(reading, "X", "1:10"), requiredSampleTime(reading, "1", "Ts"), after);
  },
};
