import type { ParamTable } from "../../blocks/params";
import { BLOCKS } from "../../blocks/registry";
import { type Block, type Diagram, isObject, type Json, own, type Values } from "../../model/document";
import { isExpression } from "../../model/expression/evaluate";
import { isMatlabValue, withNamesChanged } from "../../model/matlab-values";

// Where blocks and code mention parameters, files and definitions. One walk serves to find them and to rename them.

export type Rename = (name: string) => string;

export interface Renames {
  parameter?: Rename;
  /** Gets every text that could be a file's name. */
  file?: Rename;
  definition?: Rename;
}

/** Numbers are matched so that the "e3" of 1e3 is no name, and a name before a bracket is a function's. */
const TOKEN = /(["'])(.*?)\1|[\d.]+(?:[eE][-+]?\d+)?|([\p{L}_][\p{L}\d_]*)(\s*\()?/gu;
const PARAMETER_CALL = /(\.parameter\(\s*(["'`]))(.*?)(?=\2)/g;
const DIAGRAM_CALL = /(\.callBlockSystem\([^;]*?,\s*(["'`]))([^"'`\n]*)(?=\2\s*,?\s*\))/g;

const same: Rename = (name) => name;

export function renaming(names: ReadonlyMap<string, string>): Rename {
  return (name) => names.get(name) ?? name;
}

export function mapValues<From, To>(table: Record<string, From>, change: (value: From, key: string) => To) {
  return Object.fromEntries(Object.entries(table).map(([key, value]) => [key, change(value, key)]));
}

export function mapKeys<Value>(table: Record<string, Value>, rename: Rename): Record<string, Value> {
  return Object.fromEntries(Object.entries(table).map(([key, value]) => [rename(key), value]));
}

export function inExpression(text: string, { parameter = same, file = same }: Renames): string {
  return text.replace(TOKEN, (whole, quote?: string, quoted?: string, name?: string, call?: string) => {
    if (quote !== undefined) return quote + file(quoted ?? "") + quote;
    return name === undefined || call !== undefined ? whole : parameter(name);
  });
}

export function inValue(value: Json, renames: Renames): Json {
  if (isExpression(value)) return inExpression(value, renames);
  if (isMatlabValue(value)) return { matlab: withNamesChanged(value.matlab, renames.parameter ?? same) };
  if (typeof value === "string") return renames.file?.(value) ?? value;
  if (Array.isArray(value)) return value.map((item) => inValue(item, renames));
  return isObject(value) ? mapValues(value, (item) => inValue(item, renames)) : value;
}

/** The names that a block's formulas have for its inputs and states. */
function signalNames(params: Values, table: ParamTable | undefined): Json[] {
  return Object.entries(params).flatMap(([name, value]) => {
    const kind = own(table, name)?.kind;
    if (!Array.isArray(value) || (kind !== "names" && kind !== "table")) return [];
    return value.map((item) => (isObject(item) ? item.name : item));
  });
}

function inParams(params: Values, table: ParamTable | undefined, renames: Renames, signals: Json[]): Values {
  const { parameter = same, definition = same } = renames;
  return mapValues(params, (value, name): Json => {
    const { kind, columns } = own(table, name) ?? {};
    if (kind === "formula" && typeof value === "string")
      return inExpression(value, { parameter: (used) => (signals.includes(used) ? used : parameter(used)) });
    if (kind === "definition") return inValue(value, { parameter, file: definition });
    if (!columns || !Array.isArray(value)) return inValue(value, renames);
    return value.map((row) => (isObject(row) ? inParams(row, columns, renames, signals) : inValue(row, renames)));
  });
}

function inBlock(block: Block, renames: Renames): Block {
  const { params } = block;
  const table = BLOCKS.get(block.type)?.params;
  const renamed = inDiagram(block, renames);
  return params ? { ...renamed, params: inParams(params, table, renames, signalNames(params, table)) } : renamed;
}

/** A parameter is renamed wherever it is declared too, so an inner one still hides the outer. */
export function inDiagram<Renamed extends Diagram>(diagram: Renamed, renames: Renames): Renamed {
  const { parameters, setup, blocks } = diagram;
  const values = parameters && mapValues(parameters, (value) => inValue(value, renames));
  return {
    ...diagram,
    ...(values && { parameters: mapKeys(values, renames.parameter ?? same) }),
    ...(setup && { setup: setup.map((file) => (renames.file ?? same)(file)) }),
    ...(blocks && { blocks: blocks.map((block) => inBlock(block, renames)) }),
  };
}

export function inCode(text: string, { parameter = same, definition = same, file = same }: Renames): string {
  return text
    .replace(PARAMETER_CALL, (_, call: string, __, name: string) => call + parameter(name))
    .replace(DIAGRAM_CALL, (_, call: string, __, name: string) => call + file(definition(name)));
}
