import * as z from "zod/mini";
import { FACINGS, FORMAT, isObject } from "./document";
import { MEASURES, NETWORK_STATISTICS, TASK_STATISTICS } from "./metrics";

// Each message completes the sentence "… must be".
const text = z.string("a text");
const name = z.string("a text").check(z.minLength(1, "a text that is not empty"));
const positive = z.number("a number").check(z.positive("above 0"));
const value = z
  .unknown()
  .check(
    z.describe('Any value. At any depth, a text that starts with "=" is an expression, and so is { "matlab": text }.'),
  );
const values = z.record(z.string(), value, "an object");
const list = <Item extends z.core.SomeType>(item: Item) => z.optional(z.array(item, "a list"));
const position = z.tuple([z.number("a number"), z.number("a number")], "a pair [x, y]");

const note = z.looseObject(
  {
    text,
    position,
    action: z.optional(z.looseObject({ label: name, set: values }, 'an object with "label" and "set"')),
  },
  'an object with a "text" and a "position"',
);

const diagramFields = {
  description: z.optional(text),
  parameters: z.optional(values),
  setup: list(z.string("the name of a .m file").check(z.endsWith(".m", "the name of a .m file"))),
  wires: list(z.looseObject({ from: text, to: text, via: list(position) }, 'an object with "from" and "to"')),
  select: list(text),
  notes: list(note),
};

const block: z.ZodMiniType = z.looseObject(
  {
    id: name,
    type: name,
    params: z.optional(values),
    position: z.optional(position),
    facing: z.optional(z.enum(FACINGS, '"right", "down", "left" or "up"')),
    ...diagramFields,
    get blocks() {
      return list(block);
    },
  },
  'an object with an "id" and a "type"',
);

export const settingsSchema = z.looseObject(
  {
    stopTime: z.optional(z.number("a number of seconds").check(z.nonnegative("0 or more"))),
    seed: z.optional(z.int("a whole number")),
    relTol: z.optional(positive),
    absTol: z.optional(positive),
    eventStep: z.optional(z.number("a number of seconds").check(z.gte(1e-12, "at least a picosecond"))),
  },
  "an object",
);

const slider = z
  .looseObject(
    { min: z.number("a number"), max: z.number("a number"), step: z.optional(positive) },
    'an object with "min" and "max"',
  )
  .check(z.refine(({ min, max }) => min < max, 'a range whose "min" is below its "max"'));

const range = z.looseObject({
  from: z.number("a number"),
  to: z.number("a number"),
  step: z.optional(z.number("a number")),
  count: z.optional(z.int("a whole number").check(z.positive("1 or more"))),
  scale: z.optional(z.enum(["linear", "log"], '"linear" or "log"')),
});
const A_RANGE =
  'a range: an object with the numbers "from" and "to", and perhaps a "step", a whole "count" and a "scale" of "linear" or "log"';

const experiment = z.looseObject(
  {
    description: z.optional(text),
    parameters: z.optional(
      z.record(z.string(), z.union([z.array(value), range], `a list of values, or ${A_RANGE}`), "an object"),
    ),
    seeds: z.optional(z.union([z.array(z.number()), range], `a list of whole numbers, or ${A_RANGE}`)),
    stopTime: settingsSchema.shape.stopTime,
    timeLimit: z.optional(positive),
  },
  "an object",
);

const amount = z.optional(z.union([z.number(), z.string()], "a number or an expression"));
const ordinal = z.optional(z.int("a whole number").check(z.positive("1 or more")));
/** An editor of the file offers the choices. Any other text is left to the checks, which can suggest the right one. */
const choice = (options: readonly string[]) => z.optional(z.string("a text").check(z.meta({ enum: options })));

const metric = z.looseObject(
  {
    description: z.optional(text),
    unit: z.optional(text),
    signal: z.optional(text),
    element: ordinal,
    log: z.optional(text),
    task: z.optional(text),
    network: z.optional(text),
    node: ordinal,
    statistic: choice([...TASK_STATISTICS, ...NETWORK_STATISTICS]),
    formula: z.optional(text),
    inputs: z.optional(z.record(z.string(), text, "an object of texts")),
    measure: choice(MEASURES),
    percent: amount,
    target: amount,
    band: amount,
    warmUp: amount,
    min: amount,
    max: amount,
  },
  "an object",
);

export const modelSchema = z.looseObject({
  $schema: z.optional(text),
  format: z.literal(FORMAT),
  name: z.optional(text),
  settings: z.optional(settingsSchema),
  ...diagramFields,
  sliders: z.optional(z.record(z.string(), slider, "an object")),
  metrics: z.optional(z.record(z.string(), metric, "an object")),
  experiments: z.optional(z.record(z.string(), experiment, "an object")),
  blocks: list(block),
  definitions: z.optional(
    z.record(z.string(), z.looseObject({ ...diagramFields, blocks: list(block) }, "an object"), "an object"),
  ),
  files: z.optional(z.record(z.string(), text, "an object of texts")),
});

function isStraightWire(wire: unknown): boolean {
  return isObject(wire) && typeof wire.from === "string" && typeof wire.to === "string" && wire.via === undefined;
}

/** As `modelSchema` judges, but without its copy of the whole model, which would double the time to read a large one. */
export function fitsSchema(model: { blocks?: unknown; wires?: unknown }): boolean {
  const { blocks, wires } = model;
  return modelSchema.safeParse({
    ...model,
    blocks: Array.isArray(blocks) && blocks.every((item) => block.safeParse(item).success) ? [] : blocks,
    wires: Array.isArray(wires) ? wires.filter((wire) => !isStraightWire(wire)) : wires,
  }).success;
}

export const KNOWN_FIELDS = {
  model: Object.keys(modelSchema.shape),
  settings: Object.keys(settingsSchema.shape),
  experiment: Object.keys(experiment.shape),
  range: Object.keys(range.shape),
  metric: Object.keys(metric.shape),
  block: ["id", "type", "params", "position", "facing", "blocks", ...Object.keys(diagramFields)],
};
