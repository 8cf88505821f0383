import { sizeOf } from "../../matlab/values";
import type { Json } from "../../model/document";
import { chosen, written } from "./fields";
import type { Conversion, DroppedPort, Mapping, OldKernel, Reading } from "./mapping";
import { functionName, has, pair, present, renamed, SCHEDULE, WAKE_UP_CALLS } from "./truetime-reading";

const MONITORS: DroppedPort = {
  dropped: "who holds each monitor",
  reason: "The schedule view shows which tasks wait.",
};

/** A trigger of TrueTime 1.5 fires when its signal has moved by more than this. */
const OLD_TRIGGER_CHANGE = 0.1;

function initFile(reading: Reading): string {
  const name = functionName(reading, "sfun");
  if (name === "") reading.refuse("The kernel names no init function.", "Give it one.");
  const file = reading.codeFile(name);
  if (file !== undefined) return file;
  const compiled = reading.filesNamed(name).find((path) => /\.(cpp|cc|cxx|mex\w*|dll)$/i.test(path));
  return compiled === undefined
    ? reading.refuse(`Its init function, ${name}.m, is not among the files.`, "Put that file beside the diagram.")
    : reading.refuse(
        `The kernel's code is in C++ (${compiled}), which Tickloom cannot run.`,
        `Write it in MATLAB, as ${name}.m, or in TypeScript.`,
      );
}

function networksOf(reading: Reading): Json {
  const text = written(reading, "nwnodenbr", "[]");
  const [rows, columns] = sizeOf(reading.value(text));
  if (rows * columns === 0) return [];
  if (rows * columns === 1) return [[1, reading.expression(text, "number")]];
  if (columns === 2) return reading.expression(text, "matrix");
  return reading.refuse(
    `Its "nwnodenbr" is ${rows} × ${columns}.`,
    "Give a node's number, or a row [network node] for each network.",
  );
}

function presentKernel(reading: Reading): Conversion {
  const [inputCount, outputCount] = reading.numbers(written(reading, "ninputsoutputs", "[1 1]"));
  const [inputs, outputs] = pair(reading, "ninputsoutputs", "[1 1]");
  const [clockOffset, clockDrift] = pair(reading, "clockoffsetdrift", "[0 0]");
  const triggers = written(reading, "ntriggers", "0");
  const hasTriggers = reading.numbers(triggers)[0] > 0;
  return {
    type: "kernel",
    params: {
      inputs,
      outputs,
      ...(hasTriggers && {
        triggers: reading.expression(triggers, "number"),
        triggerEdge: chosen(reading, "trigtype", "falling", { falling: "falling", rising: "rising", either: "either" }),
      }),
      networks: networksOf(reading),
      clockOffset,
      clockDrift,
    },
    inputs: present(inputCount > 0 && "in", hasTriggers && "trigger", reading.isOn("battery", false) && "energy"),
    outputs: present<string | DroppedPort>(
      outputCount > 0 && "out",
      reading.isOn("schedoutput", true) && SCHEDULE,
      reading.isOn("poweroutput", false) && "power",
    ),
  };
}

function oldKernel(reading: Reading, { inputs, outputs, triggers, networks }: OldKernel): Conversion {
  return {
    type: "kernel",
    params: {
      inputs,
      outputs,
      ...(triggers > 0 && { triggers, triggerChange: OLD_TRIGGER_CHANGE }),
      networks,
      ...renamed(reading, { clockOffset: ["clockoffset", "0"], clockDrift: ["clockdrift", "0"] }),
    },
    inputs: present<string | DroppedPort>("in", "trigger", WAKE_UP_CALLS, reading.isOn("battery", false) && "energy"),
    outputs: ["out", WAKE_UP_CALLS, SCHEDULE, MONITORS, "power"],
  };
}

function byVersion(reading: Reading, init: string, args: string): Conversion {
  if (has(reading, "ninputsoutputs")) return presentKernel(reading);
  const old = reading.tryInit(init, args);
  if (old) return oldKernel(reading, old);
  if (!has(reading, "clockdrift") && !has(reading, "clockoffset")) return presentKernel(reading);
  return reading.refuse(
    `The block is TrueTime 1.5's, but ${init} does not tell how many inputs and outputs it has.`,
    "Call ttInitKernel(inputs, outputs, policy) there, or use the kernel block of TrueTime 2.0.",
  );
}

export const kernel: Mapping = (reading) => {
  const init = initFile(reading);
  const args = written(reading, "args", "[]");
  const arg = reading.expression(args, "any");
  const conversion = byVersion(reading, init, args);
  const energy = conversion.inputs.indexOf("energy") + 1;
  if (energy > 0 && !reading.isFed(energy))
    reading.notice("Its energy input is open, so it runs on mains. In TrueTime it would not run at all.");
  return {
    ...conversion,
    params: { init, arg, vectorPorts: true, ...conversion.params },
  };
};

export const battery: Mapping = (reading) => ({
  type: "battery",
  params: renamed(reading, { energy: ["energy", "1"] }),
  inputs: ["power"],
  outputs: ["energy"],
});
