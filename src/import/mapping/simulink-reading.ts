// What the mappings of Simulink's own blocks share: reading parameters, and making conversions.
import { sizeOf } from "../../matlab/values";
import { type Block, type Json, own, type Values } from "../../model/document";
import { wireEnd } from "../../model/wire-ends";
import { chosen, type Name, operand } from "./fields";
import type { Conversion, Mapping, Reading, Shape } from "./mapping";

/** A conversion that keeps all its ports. */
export interface Plain extends Conversion {
  inputs: readonly string[];
  outputs: readonly string[];
}

export type PlainMapping = (reading: Reading) => Plain;

export const isName = (text: string): boolean => /^[A-Za-z]\w*$/.test(text);

/** The reverse of `operand`: an operand that stands alone is as its author wrote it. */
function bare(text: string): string {
  let depth = 0;
  const closing = [...text].findIndex((mark) => (depth += Number(mark === "(") - Number(mark === ")")) === 0);
  return text.startsWith("(") && closing === text.length - 1 ? text.slice(1, -1) : text;
}

export const paramOf = (reading: Reading, expression: string, shape: Shape): Json =>
  reading.expression(bare(expression), shape);

/** `value(indexes)` or `value.field`, which MATLAB allows only after a name. */
export const partOf = (value: string, indexes: string) =>
  isName(value) ? `${value}${indexes}` : `feval(@(data) data${indexes}, ${value})`;

/** A value that is not known yet passes for a scalar. The param that holds it reports what it lacks. */
export function sizeOfValue(reading: Reading, expression: string): [rows: number, columns: number] {
  return reading.isKnown(expression) ? sizeOf(reading.value(expression)) : [1, 1];
}

export const isEmpty = (reading: Reading, expression: string): boolean => sizeOfValue(reading, expression).includes(0);

/** Refuses a block unless each of these parameters has the value given, which is also its default. */
export function requireSettings(reading: Reading, settings: Record<string, string>): void {
  for (const [name, value] of Object.entries(settings)) chosen(reading, name, value, { [value]: true });
}

export const MOST_PORTS = 1000;

export function countOf(reading: Reading, name: Name, fallback: string): number {
  const [count, ...more] = reading.numbers(operand(reading, name, fallback));
  if (more.length === 0 && Number.isInteger(count) && count >= 1 && count <= MOST_PORTS) return count;
  return reading.refuse(
    `Its ${[name].flat()[0]} is "${reading.text(name, fallback)}".`,
    `Give it a whole number from 1 to ${MOST_PORTS}.`,
  );
}

/** The expression of a discrete sample time. Undefined for one that is continuous, inherited or constant. */
export function sampleTimeOf(reading: Reading, fallback: string, name: Name = "SampleTime"): string | undefined {
  const text = operand(reading, name, fallback);
  if (!reading.isKnown(text)) return text;
  const numbers = reading.numbers(text);
  const [period, offset = 0] = numbers;
  if (!(period > 0 && period < Infinity)) return undefined;
  if (offset !== 0) {
    reading.refuse(
      `Its sample time has the offset ${offset} s, but Tickloom's blocks sample at whole multiples of their period.`,
      "Remove the offset, or do the sampling in a periodic task with that start time.",
    );
  }
  return numbers.length > 1 ? `max(${text})` : text;
}

/** As `sampleTimeOf`, for a block that has no meaning without one. */
export function requiredSampleTime(reading: Reading, fallback: string, name: Name = "SampleTime"): string {
  return (
    sampleTimeOf(reading, fallback, name) ??
    reading.refuse(
      "It has no sample time of its own, so its output would depend on the solver's steps.",
      "Give it a sample time above 0.",
    )
  );
}

export const numbered = (stem: string, count: number): string[] =>
  Array.from({ length: count }, (_, index) => `${stem}${index + 1}`);

export const source = (type: string, params?: Values): Plain => ({ type, params, inputs: [], outputs: ["out"] });
export const filter = (type: string, params?: Values): Plain => ({ ...source(type, params), inputs: ["in"] });
export const joiner = (type: string, inputs: number, params?: Values): Plain => ({
  ...source(type, params),
  inputs: numbered("in", inputs),
});
export const unchanged = (): Plain => filter("gain", { gain: 1 });

/** A block in a subsystem, and what feeds each of its inputs: a part's id, one of its outputs, or an inport. */
type Part = readonly [conversion: Plain, ...feeders: string[]];

/** A subsystem, for what no one block does. Its inports are in1, in2…, and `results` name the parts at its outports. */
export function composite(inputCount: number, parts: Record<string, Part>, ...results: string[]): Plain {
  const [inputs, outputs] = [numbered("in", inputCount), numbered("out", results.length)];
  const from = (id: string) => (id.includes(".") ? id : wireEnd(id, own(parts, id)?.[0].outputs[0] ?? "out"));
  const inner = Object.entries(parts).map(([id, [{ type, params, blocks, wires }]]): Block => ({
    id,
    type,
    ...(params && { params }),
    ...(blocks && { blocks, wires }),
  }));
  return {
    type: "subsystem",
    inputs,
    outputs,
    blocks: [
      ...inputs.map((id) => ({ id, type: "inport" })),
      ...inner,
      ...outputs.map((id) => ({ id, type: "outport" })),
    ],
    wires: [
      ...Object.entries(parts).flatMap(([id, [conversion, ...feeders]]) =>
        feeders.map((feeder, port) => ({ from: from(feeder), to: wireEnd(id, conversion.inputs[port]) })),
      ),
      ...results.map((id, port) => ({ from: from(id), to: wireEnd(outputs[port], "in") })),
    ],
  };
}

/** Blocks in a row, by their ids. */
export function series(stages: Record<string, Plain>): Plain {
  const ids = Object.keys(stages);
  const first = stages[ids[0]];
  if (ids.length === 1) return first;
  const feeders = (index: number) => (index === 0 ? numbered("in", first.inputs.length) : [ids[index - 1]]);
  const parts = ids.map((id, index): [string, Part] => [id, [stages[id], ...feeders(index)]]);
  return composite(first.inputs.length, Object.fromEntries(parts), ids[ids.length - 1]);
}

export const hold = (reading: Reading, sampleTime: string): Plain =>
  filter("zeroOrderHold", { sampleTime: paramOf(reading, sampleTime, "number") });

/** For a block without a memory: a discrete sample time becomes a hold at each output. */
export function sampledIfAsked(mapping: PlainMapping, name = "SampleTime"): Mapping {
  return (reading) => {
    const conversion = mapping(reading);
    const sampleTime = sampleTimeOf(reading, "-1", name);
    if (sampleTime === undefined) return conversion;
    const { length } = conversion.inputs;
    const holds = conversion.outputs.map((port, index): [string, Part] => [
      `hold${index + 1}`,
      [hold(reading, sampleTime), wireEnd("block", port)],
    ]);
    const parts = { block: [conversion, ...numbered("in", length)] as const, ...Object.fromEntries(holds) };
    return composite(length, parts, ...holds.map(([id]) => id));
  };
}

export function allSampledIfAsked(table: Record<string, PlainMapping>): Record<string, Mapping> {
  return Object.fromEntries(Object.entries(table).map(([key, mapping]) => [key, sampledIfAsked(mapping)]));
}
