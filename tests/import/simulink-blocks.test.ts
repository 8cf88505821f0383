import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { importModel } from "../../src/import";
import { SIMULINK_BLOCKS } from "../../src/import/mapping/simulink";
import { finish, simulate } from "../support/simulate";
import { block, folderOf, line, matlabFunction, reference, simulinkFile } from "../support/simulink";

const { sin, cos, exp, sqrt, floor, PI } = Math;
const WORKSPACE = `k = 3; row = [1 2]; column = [1; 2]; M = [1 2; 3 4]; h = 0.25; p.m = 5; t = 7;
  data = [0.2 1 10; 0.6 3 30]; samples.time = []; samples.signals.values = [4; 5];`;
const FILES = {
  "twice.m": "function y = twice(u)\ny = 2*u;",
  "count.m": "function y = count(u)\npersistent n\ny = u;",
};

const b = (type, parameters = {}) => block(type, "b", parameters);
const library = (name, parameters = {}) => reference(`simulink/Library/${name}`, "b", parameters);
const code = (script, inputs?, outputs?) => matlabFunction("b", script, inputs, outputs);
const T = block("Clock", "");
const step = (Time, Before, After) => block("Step", "", { Time, Before, After });
const pulse = block("DiscretePulseGenerator", "", {
  PulseType: "Time based",
  Period: 0.4,
  PulseWidth: 25,
  PhaseDelay: 0.25,
});

/** The block, with a scope at its outputs. An input is a block, or the value of a constant. */
function imported(subject, inputs = [], outputs = 1) {
  const sources = inputs.map((input, port) => ({
    ...(input.type ? input : block("Constant", "", { Value: input })),
    name: `in${port}`,
  }));
  const diagram = simulinkFile({
    stopTime: "1",
    parameters: { InitFcn: WORKSPACE },
    blocks: [...sources, subject, block("Scope", "y", { NumInputPorts: Math.max(outputs, 1) })],
    lines: [
      ...sources.map(({ name }, port) => line(name, ["b", port + 1])),
      ...Array.from({ length: outputs }, (_, port) => line(["b", port + 1], ["y", port + 1])),
    ],
  });
  const { model, entries } = importModel(folderOf({ "m.slx": diagram, ...FILES }), { diagram: "m.slx" });
  const refusals = entries.filter(({ outcome }) => outcome === "refused");
  return { model, refusals, converted: model.blocks.find(({ id }) => id === "b") };
}

function signalsOf(subject, inputs, outputs?, sampleTime = 0.11) {
  const { model, refusals } = imported(subject, inputs, outputs);
  expect(refusals).toEqual([]);
  const scope = model.blocks.find(({ id }) => id === "y");
  scope.params = { ...scope.params, sampleTime };
  return finish({ ...model, settings: { ...model.settings, relTol: 1e-9, absTol: 1e-11 } }).signals;
}

/** The number of samples, a quarter of a second apart, since the first. */
const n = (t) => floor(t / 0.25);
const between = (t, from, to) => Number(t >= from && t < to);

// The block, its inputs, its output as a function of time, and the number of its output ports.
// prettier-ignore
const CASES = [
  [b("Constant"), [], () => 1],
  [b("Constant", { Value: "k*column;" }), [], () => [3, 6]],
  [b("Constant", { Value: "2.6", OutDataTypeStr: "uint8" }), [], () => 3],
  [b("Clock"), [], (t) => t],
  [b("DigitalClock", { SampleTime: "h" }), [], (t) => n(t) / 4],
  [b("Step", { Time: "[0.2 0.5]", After: "k" }), [], (t) => [3 * +(t >= 0.2), 3 * +(t >= 0.5)]],
  [b("Step", { Time: 0.3, SampleTime: "[h 0]" }), [], (t) => +(t >= 0.5)],
  [library("Ramp", { slope: "k", start: "[0 0.5]", X0: 1 }), [], (t) => [1 + 3 * t, 1 + 3 * Math.max(t - 0.5, 0)]],
  [b("Sin", { Amplitude: 2, Frequency: "k", Phase: "pi/2", Bias: 1 }), [], (t) => 2 * cos(3 * t) + 1],
  [b("Sin", { SineType: "Sample based", Samples: 8, Offset: 1, SampleTime: "h" }), [], (t) => sin((2 * PI * (n(t) + 1)) / 8)],
  [{ ...pulse, name: "b" }, [], (t) => between(t, 0.25, 0.35) + between(t, 0.65, 0.75)],
  [b("DiscretePulseGenerator", { SampleTime: "h", Period: "[2 3]", PhaseDelay: 1 }), [], (t) => [n(t) % 2, +(n(t) === 1)]],
  [b("SignalGenerator"), [], (t) => sin(2 * PI * t)],
  [b("SignalGenerator", { WaveForm: "square", Amplitude: "k", Frequency: "row" }), [], (t) => [t < 0.5 ? -3 : 3, n(t) % 2 ? 3 : -3]],
  [b("SignalGenerator", { WaveForm: "sawtooth", Frequency: "4*pi", Units: "rad/sec" }), [], (t) => 1 - 4 * (t % 0.5)],
  [library("Repeating Sequence", { rep_seq_t: "[0 h 2*h]", rep_seq_y: "[0 1 0]" }), [], (t) => 1 - Math.abs(4 * (t % 0.5) - 1)],
  [library("Repeating Sequence Stair", { OutValues: "[3 1 4].'", tsamp: "h" }), [], (t) => [3, 1, 4][n(t) % 3]],
  [library("Signal From Workspace", { X: "row", Ts: "h" }), [], (t) => [1, 2, 0, 0][n(t)]],
  [b("FromWorkspace", { VariableName: "data" }), [], (t) => [5 * t, 50 * t]],
  [b("FromWorkspace", { VariableName: "[0.2 1; 0.6 3]", Interpolate: "off", OutputAfterFinalValue: "Setting to zero" }), [], (t) => between(t, 0.2, 0.6)],
  [b("FromWorkspace", { VariableName: "samples", SampleTime: "h", OutputAfterFinalValue: "Cyclic repetition" }), [], (t) => 4 + (n(t) % 2)],

  [b("Gain", { Gain: "column" }), ["[3 4]"], () => [3, 8]],
  [b("Gain", { Gain: "-row", Multiplication: "Matrix(K*u)" }), ["[3 4]"], () => -11],
  [b("Gain", { Gain: "column", Multiplication: "Matrix(K*u)" }), [2], () => [2, 4]],
  [b("Gain", { Gain: "k", Multiplication: "Matrix(K*u)" }), ["row"], () => [3, 6]],
  [b("Gain", { Gain: "M", Multiplication: "Matrix(u*K)" }), ["row"], () => [7, 10]],
  [b("Gain", { Gain: 4, SampleTime: "h" }), [T], n],
  [library("Slider Gain", { gain: 2 }), [T], (t) => 2 * t],
  [library("Radians to Degrees"), ["pi"], () => 180],
  [b("Sum", { Inputs: "|+-" }), [T, "row"], (t) => [t - 1, t - 2]],
  [b("Sum", { Inputs: "k" }), [1, 2, 4], () => 7],
  [b("Sum", { Inputs: 1 }), ["row"], () => 3],
  [b("Bias", { Bias: "row" }), [T], (t) => [t + 1, t + 2]],
  [b("Product", { Inputs: "*/" }), [T, "row"], (t) => [t, t / 2]],
  [b("Product", { Multiplication: "Matrix(*)" }), ["M", "column"], () => [5, 11]],
  [b("Product", { Multiplication: "Matrix(*)", Inputs: 3 }), ["row", "M", "column"], () => 27],
  [b("DotProduct"), ["row", "[3 4]"], () => 11],
  [b("Math"), [T], exp],
  [b("Math", { Operator: "mod" }), [-1, 3], () => 2],
  [b("Math", { Operator: "10^u" }), ["row"], () => [10, 100]],
  [b("Math", { Operator: "transpose" }), ["row"], () => [1, 2]],
  [b("Sqrt", { Operator: "signedSqrt" }), [-4], () => -2],
  [b("Trigonometry", { Operator: "sincos", SampleTime: "h" }), [T], (t) => [sin(n(t) / 4), cos(n(t) / 4)], 2],
  [b("Rounding", { Operator: "fix" }), [-1.7], () => -1],
  [b("MinMax", { Function: "max", Inputs: 2 }), [T, 0.5], (t) => Math.max(t, 0.5)],
  [b("Abs"), [-2], () => 2],
  [b("Logic", { Operator: "NXOR", OutDataTypeStr: "boolean" }), ["[0 1]", 1], () => [0, 1]],
  [b("RelationalOperator", { Operator: "~=" }), ["row", 2], () => [1, 0]],
  [library("Compare\nTo Constant", { relop: ">", const: 0.5 }), [T], (t) => +(t > 0.5)],
  [b("Switch"), [5, "[0 -1]", 6], () => [5, 6]],
  [b("Switch", { Criteria: "u2 ~= 0", Threshold: "stale" }), [5, "[0 -1]", 6], () => [6, 5]],
  [b("Saturate", { UpperLimit: "[0.5 inf]" }), [T], (t) => [Math.min(t, 0.5), t]],
  [b("DeadZone"), [T], (t) => Math.max(t - 0.5, 0)],
  [b("Quantizer"), [0.8], () => 1],
  [b("Relay", { OnSwitchValue: 0.3, OffSwitchValue: 0.1, SampleTime: "h" }), [T], (t) => +(t >= 0.5)],
  [b("RateLimiter"), [step(0.5, 2, 0)], (t) => 2 - Math.max(t - 0.5, 0)],
  [b("Lookup", { InputValues: "row", Table: "[10 30]" }), [T], (t) => 20 * t - 10],
  [b("Lookup_n-D", { NumberOfTableDimensions: 1, BreakpointsForDimension1: "[0 0.5]", Table: "row", ExtrapMethod: "Clip" }), [T], (t) => Math.min(1 + 2 * t, 2)],

  [b("Integrator", { InitialCondition: "row", LimitOutput: "on", UpperSaturationLimit: 2.5 }), [1], (t) => [1 + t, Math.min(2 + t, 2.5)]],
  [b("Integrator", { ExternalReset: "falling" }), [1, step(0.5, 1, 0)], (t) => t % 0.5],
  [b("Integrator", { InitialConditionSource: "external" }), [1, step(0.5, "row", 9)], (t) => [1 + t, 2 + t]],
  [b("Integrator", { ExternalReset: "rising", InitialConditionSource: "external" }), [1, step(0.5, 0, 1), step(0.3, 2, 9)], (t) => (t < 0.5 ? 2 + t : 8.5 + t)],
  [b("Integrator", { ExternalReset: "level" }), [1, pulse], (t) => (t < 0.25 ? t : Math.max(t - (t < 0.65 ? 0.35 : 0.75), 0))],
  [b("TransferFcn"), [1], (t) => 1 - (1 + t) * exp(-t)],
  [b("TransferFcn", { Numerator: "[0 1; 1 0]", Denominator: "[1 k]" }), [1], (t) => [(1 - exp(-3 * t)) / 3, exp(-3 * t)]],
  [b("ZeroPole", { Zeros: "[]", Poles: "[-1+i -1-i]", Gain: 2 }), [1], (t) => 1 - exp(-t) * (cos(t) + sin(t))],
  [library("Transfer Fcn\n(with initial outputs)", { N: "[1 3]", D: "[1 1]", Y0: 5, U0: 1 }), [1], (t) => 3 + 2 * exp(-t)],
  [library("Transfer Fcn\n(with initial outputs)", { N: 1, D: "[1 2 1]", Y0: 1, U0: 0 }), [0], (t) => (1 + t) * exp(-t)],
  [b("StateSpace", { A: "[0 1; 0 0]", B: "[0; k]", C: "eye(2)", D: "zeros(2, 1)", X0: "column" }), [2], (t) => [1 + 2 * t + 3 * t * t, 2 + 6 * t]],
  [b("StateSpace", { A: -1, B: "row", C: 1, D: "row", InitialCondition: 1 }), [block("Ground", "")], (t) => exp(-t)],
  [b("StateSpace", { A: "[]", B: "[]", C: "[]", D: "row" }), ["[3 4]"], () => 11],
  [library("LTI System", { sys: "tf(k, [1 0 1])", IC: "[]" }), [1], (t) => 3 - 3 * cos(t)],
  [library("LTI System", { sys: "ss(0.5, 1, 1, 0, h)", IC: 8 }), [0], (t) => 8 / 2 ** n(t)],
  [b("TransportDelay", { DelayTime: "[h 0.5]", InitialOutput: 9 }), [T], (t) => [t < 0.25 ? 9 : t - 0.25, t < 0.5 ? 9 : t - 0.5]],
  [b("Derivative"), [library("Ramp", { slope: "k", InitialOutput: 5 })], (t) => (t > 0 ? 3 : 0)],
  [library("PID Controller", { P: 2, I: "k", D: 1, N: 5, Form: "Ideal" }), [1], (t) => 2 * (1 + 3 * t + 5 * exp(-5 * t))],
  [library("PID Controller", { Controller: "PI", LimitOutput: "on", UpperSaturationLimit: 1.2 }), [step(0.5, 1, 0)], (t) => (t < 0.5 ? Math.min(1 + t, 1.2) : 0.5)],
  [library("PID Controller", { TimeDomain: "Discrete-time", SampleTime: "h", D: 1, N: 2 }), [1], (t) => 1 + n(t) / 4 + 2 / 2 ** n(t)],

  [b("UnitDelay", { SampleTime: "h", X0: -0.25 }), [T], (t) => (n(t) - 1) / 4],
  [b("Delay", { SampleTime: "h", InitialCondition: 9 }), [T], (t) => [9, 9, 0, 0.25][n(t)]],
  [b("ZeroOrderHold", { SampleTime: "h" }), [T], (t) => n(t) / 4],
  [b("ZeroOrderHold", { SampleTime: -1 }), [T], (t) => t],
  [b("DiscreteTransferFcn", { Denominator: "[1 -1]", SampleTime: "h" }), [1], n],
  [b("DiscreteFilter", { Denominator: "[1 -1]", SampleTime: "h" }), [1], (t) => n(t) + 1],
  [b("DiscreteFir", { Coefficients: "row", SampleTime: "h" }), [1], (t) => (n(t) ? 3 : 1)],
  [b("DiscreteZeroPole", { Zeros: "[]", Poles: 1, Gain: "k", SampleTime: "h" }), [1], (t) => 3 * n(t)],
  [b("DiscreteStateSpace", { SampleTime: "h" }), [1], (t) => n(t) + 1],
  [b("DiscreteIntegrator", { SampleTime: "h", gainval: 4, LimitOutput: "on", UpperSaturationLimit: 2 }), [1], (t) => Math.min(n(t), 2)],
  [b("DiscreteIntegrator", { SampleTime: "h", IntegratorMethod: "Accumulation: Backward Euler" }), [1], (t) => n(t) + 1],
  [b("DiscreteIntegrator", { SampleTime: "h", IntegratorMethod: "Trapezoidal", InitialConditionSetting: "Output" }), [step(9, 4, 0)], n],

  [b("Mux", { Inputs: "[2 1]" }), ["row", T], (t) => [1, 2, t]],
  [b("BusCreator", { Inputs: "'a','b'" }), [block("Ground", ""), T], (t) => [0, t]],
  [b("Demux", { Outputs: "[1 -1]" }), ["1:3"], () => 1],
  [b("Demux", { Outputs: 2 }), ["1:3"], () => [1, 2]],
  [b("Demux", { Outputs: "[1 2]" }), ["1:3"], () => [1, 2, 3], 2],
  [b("Selector", { Indices: "[k 1]" }), ["[4 5 6]"], () => [6, 4]],
  [b("Selector", { IndexMode: "Zero-based", IndexOptions: "Starting index (dialog)", Indices: 1, OutputSizes: 2 }), ["[4 5 6]"], () => [5, 6]],
  [b("Reshape"), ["row"], () => [1, 2]],
  [library("Manual Switch", { sw: 0 }), [1, "row"], () => [1, 2]],
  [b("ManualSwitch"), [1, "row"], () => 1],
  [b("DataTypeConversion", { OutDataTypeStr: "boolean" }), ["[0 -2]"], () => [0, 1]],
  [b("DataTypeConversion", { OutDataTypeStr: "uint8", RndMeth: "Floor" }), ["[-3 2.7 300]"], () => [0, 2, 255]],
  [b("DataTypeConversion", { OutDataTypeStr: "int8", SaturateOnIntegerOverflow: "off" }), ["[-2.7 130]"], () => [-2, -126]],

  [b("Fcn"), [T], sin],
  [b("Fcn", { Expr: "u(2)^2 - sgn(u)*fabs(-1e-1) + (u[1] != 1)" }), ["[3 4]"], () => 16.9],
  [b("Fcn", { Expr: "k*u + M(2,1)*p.m + t + cos(pi)" }), [T], (t) => 3 * t + 21],
  [b("MATLABFcn"), ["row"], () => [sin(1), sin(2)]],
  [b("MATLABFcn", { MATLABFcn: "twice" }), [T], (t) => 2 * t],
  [b("MATLABFcn", { MATLABFcn: "row*M*twice(u) + p.m", OutputDimensions: 1 }), ["row"], () => 59],
  [code("function y = fcn(u)\n%#codegen\ncoder.extrinsic('twice');\ny = twice(sqrt(u));"), ["[4 9]"], () => [4, 6]],
  [code("function y = fcn(u)\ny = u.^2;"), [step(9, "row", 0)], () => [1, 4]],
  [code("function y = fcn(u)\ny = [1 2]*u;"), [step(9, "[3 4]", 0)], () => 11],
  [code("function [a, b] = fcn(x, u)\na = [0 1 0; 0 0 1]*x + [1; 1]*u;\nb = x(3) > 2;\nend", ["x", "u"], ["a", "b"]), [step(9, "1:3", 0), T], (t) => [2 + t, 3 + t, 1], 2],
  [code("function y = fcn(row, A, u)\ny = row*A*u;", ["A", "u"]), ["M", "column"], () => 27],
];

const titled = (cases) =>
  cases.map((row) => [`${row[0].source ?? row[0].type} ${JSON.stringify(row[0].script ?? row[0].parameters)}`, row]);

test.each(titled(CASES))("%s follows its closed form", (_, [subject, inputs, exact, outputs]) => {
  const rows = signalsOf(subject, inputs, outputs).y;
  expect(rows.length).toBeGreaterThan(9);
  expect(rows).toEqual(rows.map(([t]) => [t, ...[exact(t)].flat().map((value) => expect.closeTo(value, 5))]));
});

// The block, and its mean, variance and largest size.
test.each(
  titled([
    [b("RandomNumber", { Mean: "k", Variance: 4, SampleTime: 0.001 }), 3, 4, Infinity],
    [b("UniformRandomNumber", { Maximum: "k", SampleTime: 0.001 }), 1, 16 / 12, 2],
    [library("Band-Limited\nWhite Noise", { Cov: "[0.002]", Ts: 0.001 }), 0, 2, Infinity],
  ]),
)("%s has its mean and variance", (_, [subject, mean, variance, reach]) => {
  const errors = signalsOf(subject, [], 1, 0.001).y.map(([, value]) => value - mean);
  const average = (values) => values.reduce((sum, value) => sum + value) / values.length;
  // Four standard errors of 1,000 normal draws.
  expect(Math.abs(average(errors))).toBeLessThan(4 * sqrt(variance / 1000));
  expect(Math.abs(average(errors.map((error) => error * error)) / variance - 1)).toBeLessThan(4 * sqrt(2 / 1000));
  expect(Math.max(...errors.map(Math.abs))).toBeLessThanOrEqual(reach);
});

test.each(
  titled([
    [b("RandomNumber", { SampleTime: 0 }), [], "solver's steps"],
    [b("SignalGenerator", { WaveForm: "random" }), [], '"random"'],
    [b("Sin", { TimeSource: "Use external signal" }), [T], "TimeSource"],
    [b("Gain", { OutDataTypeStr: "int16" }), [T], "int16"],
    [b("Gain", { Gain: "M" }), [T], "element by element"],
    [b("Gain", { Gain: "missing" }), [T], "missing"],
    [b("Math", { Operator: "transpose" }), ["M"], "is a matrix"],
    [b("Product", { Multiplication: "Matrix(*)" }), ["column", "M"], "is a matrix"],
    [b("Product", { Multiplication: "Matrix(*)" }), ["column", block("Math", "", { Operator: "transpose" })], "a row"],
    [b("Integrator", { ShowStatePort: "on" }), [T], "ShowStatePort"],
    [b("UnitDelay", { SampleTime: "[1 0.5]" }), [T], "offset"],
    [b("DiscreteTransferFcn", { InitialStates: 1 }), [T], "initial states"],
    [b("Mux", { Inputs: "[1 2]" }), [T], "input 2"],
    [b("Fcn", { Expr: "u^2^3" }), [T], "parentheses"],
    [b("Fcn", { Expr: "u +" }), [T], "it ends"],
    [b("MATLABFcn", { MATLABFcn: "count(u)" }), [T], "persistent"],
    [b("MATLABFcn", { MATLABFcn: "absent" }), [T], "absent"],
    [code("function y = fcn(u)\ny = u + randn;"), [T], "randn"],
    [code("function y = fcn(u)\ny = eye(2);"), [T], "no number or vector"],
    [code("function y = fcn(u)\ny = (;"), [T], "line 2"],
  ]),
)("%s is refused", (_, [subject, inputs, cause]) => {
  const { refusals } = imported(subject, inputs);
  expect(refusals).toContainEqual(
    expect.objectContaining({ cause: expect.stringContaining(cause), cure: expect.any(String) }),
  );
});

describe("a converted block", () => {
  test("keeps its author's expressions", () => {
    const { params } = imported(b("TransferFcn", { Numerator: "2*k", Denominator: "[1 k]" }), [T]).converted;
    expect(params).toEqual({ num: { matlab: "2*k" }, den: { matlab: "[1 k]" } });
  });

  test("records what would go to the workspace", () => {
    expect(signalsOf(b("ToWorkspace"), ["k"], 0).b[0]).toEqual([0, 3]);
  });

  test("stops the run if a function's output has another width than was found", () => {
    const { model } = imported(code("function y = fcn(u)\ny = [u; 1];"), [step(9, "1:5", 0)]);
    expect(simulate(model).message).toMatch(/has the width 6.*"widths" to 6/);
  });
});

test("a MATLAB Function closes a loop around an integrator of a vector", () => {
  const diagram = simulinkFile({
    stopTime: "1",
    blocks: [
      code("function dx = swing(x)\ndx = zeros(2, 1);\ndx(1) = x(2);\ndx(2) = -4*x(1);", ["x"], ["dx"]),
      block("Integrator", "x", { InitialCondition: "[1; 0]" }),
      block("Scope", "y"),
    ],
    lines: [line("b", "x"), line("x", "b", "y")],
  });
  const { model } = importModel(folderOf({ "m.slx": diagram }), { diagram: "m.slx" });
  expect(finish(model).signals.y.at(-1)).toEqual([1, expect.closeTo(cos(2), 4), expect.closeTo(-2 * sin(2), 4)]);
});

test("the manual names every block of the table", () => {
  const manual = readFileSync("docs/simulink-blocks.md", "utf8");
  expect(Object.keys(SIMULINK_BLOCKS).filter((key) => !manual.includes(`\`${key}\``))).toEqual([]);
});
