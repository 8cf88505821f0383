import { DEFAULT_SETTINGS, type Json, type ModelDocument } from "../../model/document";
import type { Experiment, Range } from "../../model/experiments";
import { LIMITS } from "../../model/limits";
import { withParameters } from "../../model/overrides";
import { ModelError } from "../../model/problem";
import type { Seconds } from "../../sim/devs/time";

/** An experiment with its ranges written out. It is plain data. */
export interface Plan {
  axes: { name: string; values: Json[] }[];
  seeds: number[];
  stopTime?: Seconds;
  /** Real seconds for each run. */
  timeLimit?: number;
}

/** One run of a plan. */
export interface Case {
  /** From 0. The seed changes fastest, and the first parameter slowest. */
  index: number;
  /** One for each axis. */
  values: Json[];
  seed: number;
}

/** A range's end counts as reached within this share of a step. */
const STEP_SLACK = 1e-9;
const DIGITS = 13;

/** Rounds off what a sum of terms as large as `size` has got wrong, so that three steps of 0.1 are 0.3. */
function tidy(value: number, size: number): number {
  const decimals = DIGITS - Number(size.toExponential().split("e")[1]);
  if (Number.isInteger(value) || decimals < 0) return value;
  return (decimals > 100 ? Number(value.toPrecision(DIGITS)) : Number(value.toFixed(decimals))) + 0;
}

function refuse(what: string, cause: string, cure: string): never {
  throw new ModelError({ cause: `${what} ${cause}`, cure });
}

function refuseMore(count: number, what: string): void {
  if (count <= LIMITS.runs) return;
  const [asked, most] = [count, LIMITS.runs].map((runs) => runs.toLocaleString("en"));
  refuse(what, `would take ${asked} runs, and a sweep can have ${most}.`, "Use fewer values or seeds.");
}

/** Whether a typed value starts as a range does, here (`1..10`) or in MATLAB (`0:0.1:1`). As a text it would spoil every run. */
export function looksLikeRange(text: string): boolean {
  return /^\s*[-+]?\.?\d[\d.e+-]*\s*(\.\.|(:\s*[\d.e+-]+\s*){1,2}$)/i.test(text);
}

/** @param what Names the range at the start of a sentence. */
export function valuesOfRange({ from, to, step, count, scale }: Range, what: string): number[] {
  if (step !== undefined && count !== undefined) refuse(what, "has both a step and a count.", "Remove one of them.");
  if (scale === "log" && count === undefined) refuse(what, "is logarithmic, but has no count.", "Give it one.");
  if (scale === "log" && !(from * to > 0)) refuse(what, "is logarithmic, but reaches 0.", "Move that end off 0.");
  if (step !== undefined && !((to - from) / step >= 0 && step !== 0))
    refuse(what, `never gets from ${from} to ${to} in steps of ${step}.`, "Change the step.");
  if (step === undefined && count === undefined && Math.abs(to - from - Math.round(to - from)) > STEP_SLACK)
    refuse(what, `has no step, and steps of 1 from ${from} miss ${to}.`, "Give it a step or a count.");

  const stride = count === undefined ? (step ?? (to < from ? -1 : 1)) : (to - from) / Math.max(1, count - 1);
  const length = count ?? Math.floor((to - from) / stride + STEP_SLACK) + 1;
  refuseMore(length, what);
  if (scale === "log") {
    // Hosts differ in the last bit of pow, and rounding hides that.
    const at = (index: number) => Number((from * Math.pow(to / from, index / Math.max(1, length - 1))).toPrecision(6));
    return Array.from({ length }, (_, index) => (index === 0 ? from : index === length - 1 ? to : at(index)));
  }
  const at = (index: number) => (index === 0 ? from : tidy(from + index * stride, Math.abs(from) + Math.abs(to)));
  return Array.from({ length }, (_, index) => at(index));
}

function listed<Value extends Json>(given: Value[] | Range, what: string): (Value | number)[] {
  const values = Array.isArray(given) ? given : valuesOfRange(given, what);
  if (values.length === 0) refuse(what, "is empty.", "Give it at least one value.");
  const seen = new Set<string>();
  for (const text of values.map((value) => JSON.stringify(value))) {
    if (seen.has(text)) refuse(what, `has ${text} twice, which would count one run as two.`, "Remove one.");
    seen.add(text);
  }
  return values;
}

/** Throws a `ModelError` if the experiment does not fit the model. */
export function planOf(model: ModelDocument, experiment: Experiment): Plan {
  const { parameters = {}, seeds: givenSeeds, stopTime, timeLimit } = experiment;
  withParameters(model, new Map(Object.keys(parameters).map((name) => [name, null])));
  const axes = Object.entries(parameters).map(([name, given]) => ({
    name,
    values: listed(given, `The sweep of "${name}"`),
  }));
  const seeds = listed(givenSeeds ?? [model.settings?.seed ?? DEFAULT_SETTINGS.seed], "The list of seeds");
  const stray = seeds.find((seed) => !Number.isSafeInteger(seed));
  if (stray !== undefined) refuse("The list of seeds", `has ${stray}.`, "A seed is a whole number.");
  const plan = { axes, seeds, stopTime, timeLimit };
  refuseMore(runCount(plan), "The experiment");
  return plan;
}

export function runCount({ axes, seeds }: Plan): number {
  return axes.reduce((count, { values }) => count * values.length, seeds.length);
}

export function caseAt({ axes, seeds }: Plan, index: number): Case {
  const values: Json[] = [];
  let rest = Math.floor(index / seeds.length);
  for (const axis of axes.toReversed()) {
    values.unshift(axis.values[rest % axis.values.length]);
    rest = Math.floor(rest / axis.values.length);
  }
  return { index, values, seed: seeds[index % seeds.length] };
}

/** The model that one run simulates. */
export function modelOfCase(
  model: ModelDocument,
  parameters: readonly string[],
  { values, seed }: Pick<Case, "values" | "seed">,
): ModelDocument {
  const changed = withParameters(model, new Map(parameters.map((name, axis) => [name, values[axis]])));
  return { ...changed, settings: { ...model.settings, seed } };
}
