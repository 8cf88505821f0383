import type { BlockDefinition, Complaint } from "../blocks/define";
import { evaluatedFor, type Param } from "../blocks/params";
import { type Json, own, type Values } from "../model/document";
import { namesForPart } from "../model/expression/draws";
import { evaluateValue, type Names, NO_NAMES } from "../model/expression/evaluate";
import { isMatlabFile } from "../model/matlab-values";
import { BrokenParameter, UnknownValue } from "../model/parameters";
import { ModelError } from "../model/problem";
import { describeValue, didYouMean, quoteAll } from "../text/wording";
import { NONE } from "./netlist";

export type ParamValues = Readonly<Record<string, unknown>>;

export interface ParamsRead {
  /** Complete even so: a param that is at fault has a stand-in, so that the block can still be drawn. */
  values: ParamValues;
  /** False if any param is at fault, or depends on a parameter that is, or is unknown. */
  isSound: boolean;
  /** The params that only a run can evaluate, if that is all that keeps it from being sound. */
  unknown: readonly string[];
  complaints: Complaint[];
}

/** What a param is when the file leaves it out, given the block's preset. */
export function defaultOf(definition: BlockDefinition, name: string, { preset }: ParamValues): Json | undefined {
  const replaced = typeof preset === "string" ? own(own(definition.presetDefaults, preset), name) : undefined;
  return replaced ?? definition.params[name].default;
}

function readParam(
  name: string,
  param: Param<unknown>,
  source: Json | undefined,
  names: Names,
  isForMatlab: boolean,
): unknown {
  if (param.isOptional && (source === undefined || (source === null && param.kind !== "any"))) return undefined;
  if (source === undefined)
    throw new ModelError({ cause: `"${name}" is missing.`, cure: `It must be ${param.wanted}.` });
  const evaluated = isForMatlab ? evaluateValue(source, names, "sealed") : evaluatedFor(param, source, names);
  // So that an expression can choose to leave it out.
  if (param.isOptional && evaluated === "" && param.kind !== "any") return undefined;
  const value = param.read(evaluated, names);
  if (value !== undefined) return value;
  const suggestion =
    typeof evaluated === "string" ? didYouMean(evaluated, (param.options ?? []).map(String)) : undefined;
  throw new ModelError({
    cause: `"${name}" is ${describeValue(evaluated)}.`,
    cure: suggestion ?? `It must be ${param.wanted}.`,
  });
}

function standIn(param: Param<unknown>): unknown {
  const source = param.suggested ?? param.default;
  return source === undefined ? undefined : param.read(evaluatedFor(param, source, NO_NAMES), NO_NAMES);
}

/** Evaluates and checks a block's params. */
export function readParams(definition: BlockDefinition, given: Values | undefined, names: Names): ParamsRead {
  const values: Record<string, unknown> = {};
  const complaints: Complaint[] = [];
  const unknown: string[] = [];
  let isSound = true;
  let isBroken = false;
  for (const name in definition.params) {
    try {
      const written = own(given, name);
      const source = written === undefined ? defaultOf(definition, name, values) : written;
      const param = definition.params[name];
      values[name] = readParam(
        name,
        param,
        source,
        namesForPart(names, name, source),
        param.kind === "any" && isMatlabFile(values.init ?? values.code),
      );
    } catch (error) {
      if (error instanceof ModelError) {
        const [{ cause, cure = "" }] = error.problems;
        complaints.push({ param: name, cause, cure });
      } else if (!(error instanceof BrokenParameter)) throw error;
      if (error instanceof UnknownValue) unknown.push(name);
      else isBroken = true;
      values[name] = standIn(definition.params[name]);
      isSound = false;
    }
  }
  const complaint = isSound ? definition.check?.(values) : undefined;
  if (complaint) complaints.push(complaint);
  for (const name in given) {
    if (Object.hasOwn(definition.params, name)) continue;
    const known = Object.keys(definition.params);
    complaints.push({
      param: name,
      cause: `A block of type "${definition.type}" has no param "${name}".`,
      cure: didYouMean(name, known) ?? (known.length > 0 ? `Its params are ${quoteAll(known)}.` : "Remove it."),
    });
  }
  return {
    values,
    isSound: isSound && (!complaint || complaint.severity === "warning"),
    unknown: isBroken || isSound ? NONE : unknown,
    complaints,
  };
}

/** The params of a block fresh from the palette. */
export function suggestedParams({ params }: BlockDefinition): ParamValues {
  return Object.fromEntries(Object.entries(params).map(([name, param]) => [name, standIn(param)]));
}
