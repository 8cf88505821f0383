import type { Values } from "../../model/document";
import { chosen, operand } from "./fields";
import type { Conversion, MappingTable, Reading } from "./mapping";
import {
  allSampledIfAsked,
  countOf,
  filter,
  joiner,
  numbered,
  paramOf,
  type Plain,
  requireSettings,
  unchanged,
} from "./simulink-reading";

const sink = (type: string): Plain => ({ type, inputs: ["in"], outputs: [] });
const recorder = (): Plain => ({ type: "scope", inputs: ["in1"], outputs: [] });

function scope(reading: Reading): Conversion {
  if (reading.isOn("Floating", false)) {
    reading.notice("It is a floating scope, and so has no signals here.", "Wire those that it should show to it.");
    return { ...recorder(), inputs: [] };
  }
  const inputs = countOf(reading, "NumInputPorts", String(Math.max(reading.block.portCounts?.inputs ?? 1, 1)));
  return { type: "scope", params: { inputs }, inputs: numbered("in", inputs), outputs: [] };
}

/** Its `Inputs` is a count, a list of widths, or the signals' names. */
function mux(reading: Reading, fallback: string): Plain {
  const text = reading.text("Inputs", fallback).trim();
  const isNames = /^'.*'$|^[^[({]*,/.test(text) || (reading.block.type === "BusCreator" && !/^\d+$/.test(text));
  const widths = isNames ? text.split(",").map(() => -1) : reading.numbers(operand(reading, "Inputs", fallback));
  const inputs = isNames || widths.length > 1 ? widths.length : countOf(reading, "Inputs", fallback);
  const open = widths.length > 1 ? widths.findIndex((width, port) => width > 1 && !reading.isFed(port + 1)) : -1;
  if (open >= 0)
    reading.refuse(`Its input ${open + 1} has no line, but is ${widths[open]} wide.`, "Feed it a Constant of zeros.");
  return joiner("mux", inputs, { inputs });
}

function demux(reading: Reading): Plain {
  requireSettings(reading, { BusSelectionMode: "off" });
  const widths = reading.numbers(operand(reading, "Outputs", "4"));
  const outputs = widths.length > 1 ? widths.length : countOf(reading, "Outputs", "4");
  const params: Values = widths.length > 1 ? { widths: widths.map((width) => Math.max(width, 0)) } : {};
  return { ...filter("demux", { outputs, ...params }), outputs: numbered("out", outputs) };
}

function selector(reading: Reading): Plain {
  requireSettings(reading, { NumberOfDimensions: "1", InputType: "Vector", ElementSrc: "Internal" });
  const shift = chosen(reading, "IndexMode", "One-based", { "One-based": "", "Zero-based": " + 1" });
  const indexes = operand(reading, ["Elements", "Indices"], "1");
  const picking = (text: string) => filter("selector", { elements: paramOf(reading, text + shift, "vector") });
  return chosen(reading, "IndexOptions", "Index vector (dialog)", {
    "Index vector (dialog)": () => (reading.numbers(indexes).join() === "-1" ? unchanged() : picking(indexes)),
    "Starting index (dialog)": () => picking(`${indexes} + (0:${operand(reading, "OutputSizes", "1")} - 1)`),
    "Select all": unchanged,
  })();
}

function reshape(reading: Reading): Plain {
  const isCustom = chosen(reading, "OutputDimensionality", "1-D array", {
    "1-D array": false,
    "Column vector (2-D)": false,
    "Column vector": false,
    "Row vector (2-D)": false,
    "Row vector": false,
    Customize: true,
  });
  if (
    isCustom &&
    reading.numbers(operand(reading, "OutputDimensions", "[1,1]")).filter((size) => size !== 1).length > 1
  )
    reading.refuse("It makes a matrix, but Tickloom's signals are vectors.", "Reshape it in a MATLAB Function block.");
  return unchanged();
}

/** Both inputs stay wired, so that the formula can be changed to the other. */
function manualSwitch(reading: Reading): Plain {
  const formula = chosen(reading, ["CurrentSetting", "sw"], "1", { 1: "in1", 0: "in2" });
  return joiner("formula", 2, { inputs: ["in1", "in2"], formula });
}

export const SIGNALS: MappingTable = {
  Scope: scope,
  ToWorkspace: recorder,
  ToFile: recorder,
  Display: () => sink("display"),
  Terminator: () => sink("terminator"),
  Stop: () => sink("stop"),
  Mux: (reading) => mux(reading, "4"),
  BusCreator: (reading) => mux(reading, "2"),
  Demux: demux,
  Concatenate(reading) {
    if (reading.text("Mode", "Vector") !== "Vector") requireSettings(reading, { ConcatenateDimension: "1" });
    const inputs = countOf(reading, "NumInputs", "2");
    return joiner("mux", inputs, { inputs });
  },
  Reshape: reshape,
  SignalConversion: unchanged,
  ...allSampledIfAsked({ Selector: selector, ManualSwitch: manualSwitch, "Manual Switch": manualSwitch }),
};
