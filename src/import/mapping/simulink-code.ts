// The blocks that run MATLAB code.
import { namesIn, survey } from "../../matlab";
import { MatlabError } from "../../matlab/error";
import type { Json } from "../../model/document";
import { operand, written } from "./fields";
import type { MappingTable, Reading } from "./mapping";
import { fcn } from "./simulink-formula";
import { isName, type Plain, sampledIfAsked, sizeOfValue } from "./simulink-reading";
import { type Trial, widthsByTrial } from "./simulink-widths";

/** Lines that only steer Simulink's code generator. */
const DIRECTIVE = /^(?=[ \t]*(?:coder|eml)\.(?:extrinsic|inline|varsize|allowpcode)\b)/gm;
const MEMORY = /(?:^|[;,])[ \t]*(persistent|global)[ \t]+[A-Za-z]/m;
const DRAW = /\b(rand[in]?|randperm|[a-z]+rnd)\b/;

/** A solver evaluates a block many times for each instant, and not in the order of time. */
function requirePure(reading: Reading, file: string): void {
  const code = reading.codeReachedBy(file).join("\n").replace(/%.*/g, "");
  const [memory, draw] = [MEMORY.exec(code)?.[1], DRAW.exec(code)?.[1]];
  if (memory) {
    reading.refuse(
      `Its code has a ${memory} variable, so its output would depend on how often the solver calls it.`,
      "Make the variable an input and an output, joined by a Unit Delay, or run the code in a kernel's task.",
    );
  }
  if (draw) {
    reading.refuse(
      `Its code calls ${draw}, so its output would depend on how often the solver calls it.`,
      "Feed it the numbers from a Random Number block.",
    );
  }
}

function readingCode<Result>(reading: Reading, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof MatlabError)) throw error;
    const { cause, cure = "Mend the code.", place } = error.details;
    return reading.refuse(`Its code cannot be read${place ? `, in line ${place.line}` : ""}. ${cause}`, cure);
  }
}

function conversion(code: string, inputs: string[], outputs: string[], widths: number[], parameters: Json[]): Plain {
  const params = { code, inputs, outputs, widths, ...(parameters.length > 0 && { parameters }) };
  return { type: "matlabFunction", params, inputs, outputs };
}

/** The names of the ports, in order, as the blocks inside give them. */
function portNames({ block }: Reading, type: string): string[] {
  const ports = block.system?.blocks.filter((inner) => inner.type === type) ?? [];
  const numberOf = (port: (typeof ports)[number]) => Number(port.parameters.get("Port") ?? 1);
  return ports.sort((a, b) => numberOf(a) - numberOf(b)).map(({ name }) => name);
}

/** The size of a Constant that feeds the input. */
function constantSize(reading: Reading, input: number): [rows: number, columns: number] | undefined {
  const feeder = reading.feederOf(input);
  return feeder?.block.type === "Constant" ? sizeOfValue(feeder, operand(feeder, "Value", "1")) : undefined;
}

function matlabFunction(reading: Reading): Plain {
  const script = (reading.block.script ?? "").replace(DIRECTIVE, "% ");
  const declared = readingCode(reading, () => survey(script, "script.m"));
  if (declared.outputs.length === 0) reading.refuse("Its function has no result.", "Remove the block.");
  const ordered = (type: string, names: string[]) => {
    const ports = portNames(reading, type);
    return reading.block.system?.blocks.length && ports.every((port) => names.includes(port)) ? ports : names;
  };
  const [inputs, outputs] = [ordered("Inport", declared.inputs), ordered("Outport", declared.outputs)];
  const variables = declared.inputs.filter((name) => !inputs.includes(name));
  const parameters = variables.map((name) => reading.expression(name, "any"));
  const own = reading.addFile(`${reading.block.name}.m`, script);
  requirePure(reading, own);

  const sizes = inputs.map((_, port) => constantSize(reading, port + 1));
  const args = declared.inputs.map((name) => {
    const [rows, columns] = sizes[inputs.indexOf(name)] ?? [1, 1];
    return Math.min(rows, columns) > 1 ? `reshape(${name}, ${rows}, ${columns})` : name;
  });
  const given = [...inputs, ...variables].join(", ");
  const isDirect = args.join(", ") === given && outputs.join() === declared.outputs.join();
  const stem = own.replace(/\.m$/, "");
  const caller = `function [${outputs.join(", ")}] = ${stem}_ports(${given})\n[${declared.outputs.join(", ")}] = ${stem}(${args.join(", ")});\n`;
  const file = isDirect ? own : reading.addFile(`${stem}_ports.m`, caller);

  const values = variables.map((name) => reading.value(name));
  const trial: Trial = (signals) => reading.tryCall(file, [...signals, ...values], outputs.length);
  const known = sizes.map((size, port) => (size ? size[0] * size[1] : reading.isFed(port + 1) ? undefined : 1));
  return conversion(file, inputs, outputs, widthsByTrial(reading, trial, known), parameters);
}

function interpretedFunction(reading: Reading): Plain {
  const text = written(reading, "MATLABFcn", "sin", "");
  const isFunction = isName(text) && text !== "u" && !reading.isVariable(text);
  if (isFunction && !reading.isKnown(text))
    reading.refuse(`There is no function "${text}".`, `Put ${text}.m beside the diagram.`);
  const names = isFunction ? [] : [...readingCode(reading, () => namesIn(text))];
  const variables = names.filter((name) => name !== "u" && (reading.isVariable(name) || !reading.isKnown(name)));
  const result = variables.includes("y") ? "y_" : "y";
  const code = `function ${result} = fcn(${["u", ...variables].join(", ")})\n${result} = ${isFunction ? `${text}(u)` : text};\n`;
  const file = (isFunction && reading.codeFile(text)) || reading.addFile(`${reading.block.name}.m`, code);
  requirePure(reading, file);
  const size = reading.numbers(operand(reading, ["OutputDimensions", "OutputWidth"], "-1"));
  const width = size.reduce((product, length) => product * Math.max(length, 0), 1);
  const parameters = variables.map((name) => reading.expression(name, "any"));
  return conversion(file, ["u"], ["y"], [width], parameters);
}

export const CODE: MappingTable = {
  Fcn: sampledIfAsked(fcn),
  MATLABFcn: sampledIfAsked(interpretedFunction),
  "MATLAB Function": sampledIfAsked(matlabFunction, "SystemSampleTime"),
};
