import { type Json, own } from "../model/document";
import { namesForPart } from "../model/expression/draws";
import { evaluateValue, type Names } from "../model/expression/evaluate";
import { LIMITS } from "../model/limits";
import { type Form, isMatlabValue } from "../model/matlab-values";

/** How the inspector edits a param, and what the compiler does with it. */
export type ParamKind =
  | "number"
  | "vector"
  | "matrix"
  | "text"
  | "choice"
  | "flag"
  | "table"
  | "network"
  | "networks"
  | "names"
  | "code"
  | "data"
  | "formula"
  | "definition"
  | "any";

export interface ParamInfo<Value> {
  label: string;
  help: string;
  unit?: string;
  /** Its value when the file gives none. */
  default?: Json;
  /** What a block from the palette starts with, if not the default. */
  suggested?: Json;
  /** For a `code` or `data` param: what a new file holds. */
  template?: string;
  /** For a `code` param: a block from the palette starts without a file. */
  isExtra?: boolean;
  options?: readonly Value[];
  /** For a `table` param: its columns, and what a row is. */
  columns?: ParamTable;
  noun?: string;
  /** The inspector folds the params of a group under this title, until one of them is set. */
  group?: string;
  /** The inspector hides a param that the others make meaningless. */
  appliesIf?: (params: Readonly<Record<string, unknown>>) => boolean;
}

export interface Param<Value> extends ParamInfo<unknown> {
  kind: ParamKind;
  isOptional: boolean;
  /** Completes the sentence "It must be …". */
  wanted: string;
  /** The value in the form that the block works with, or undefined if it is not what is wanted. */
  read(value: Json, names: Names): Value | undefined;
}

export type ParamTable = Record<string, Param<unknown>>;
export type ValuesOf<Table extends ParamTable> = {
  readonly [Name in keyof Table]: Table[Name] extends Param<infer Value> ? Value : never;
};

export function param<Value>(
  kind: ParamKind,
  wanted: string,
  info: ParamInfo<unknown>,
  read: Param<Value>["read"],
): Param<Value> {
  return { ...info, kind, wanted, read, isOptional: false };
}

const FORMS: Partial<Record<ParamKind, Form>> = { matrix: "matrix", networks: "matrix", any: "data" };

/** The value with its expressions evaluated. A formula is left as it is, with or without "=": it names signals too. */
export function evaluatedFor({ kind, columns }: Param<unknown>, value: Json, names: Names): Json {
  if (isMatlabValue(value) && kind === "flag") {
    const result = evaluateValue(value, names);
    return result === 0 || result === 1 ? result === 1 : result;
  }
  if (kind === "formula" && !isMatlabValue(value)) return value;
  if (!columns || !Array.isArray(value)) return evaluateValue(value, names, FORMS[kind]);
  return value.map((row, index) => {
    const inRow = namesForPart(names, index, row);
    if (typeof row !== "object" || row === null || Array.isArray(row)) return evaluateValue(row, inRow);
    const cells = Object.entries(row).map(([name, cell]) => {
      const column = own(columns, name);
      return [name, column ? evaluatedFor(column, cell, namesForPart(inRow, name, cell)) : cell] as const;
    });
    return Object.fromEntries(cells);
  });
}

/** A param that may be left out, and then has no value. */
export function optional<Value>(required: Param<Value>): Param<Value | undefined> {
  return { ...required, isOptional: true };
}

const isFiniteNumber = (value: Json): value is number => typeof value === "number" && Number.isFinite(value);

export const isWhole = (least: number) => (value: number) => Number.isInteger(value) && value >= least;

export function number(info: ParamInfo<number> & { min?: number; max?: number }): Param<number> {
  const { min = -Infinity, max = Infinity } = info;
  const range = max < Infinity ? ` from ${min} to ${max}` : min > -Infinity ? `, ${min} or more` : "";
  return param("number", `a number${range}`, info, (value) =>
    typeof value === "number" && value >= min && value <= max ? value : undefined,
  );
}

export function finite(info: ParamInfo<number> & { min?: number }): Param<number> {
  const { min = -Infinity } = info;
  return param("number", `a finite number${min > -Infinity ? `, ${min} or more` : ""}`, info, (value) =>
    isFiniteNumber(value) && value >= min ? value : undefined,
  );
}

export function positive(info: ParamInfo<number> & { above?: number }): Param<number> {
  const { above = 0 } = info;
  return param("number", `a finite number above ${above}`, info, (value) =>
    isFiniteNumber(value) && value > above ? value : undefined,
  );
}

export function flag(info: ParamInfo<boolean>): Param<boolean> {
  return param("flag", "true or false", { default: false, ...info }, (value) =>
    typeof value === "boolean" ? value : undefined,
  );
}

export function period(info: ParamInfo<number>): Param<number> {
  return param("number", "a time above 0, and at least a picosecond", { unit: "s", ...info }, (value) =>
    isFiniteNumber(value) && value >= 1e-12 ? value : undefined,
  );
}

export function count(info: ParamInfo<number> & { min: number; max?: number }): Param<number> {
  const { min, max = LIMITS.ports } = info;
  return param("number", `a whole number from ${min} to ${max.toLocaleString("en")}`, info, (value) =>
    isFiniteNumber(value) && Number.isInteger(value) && value >= min && value <= max ? value : undefined,
  );
}

/** One number, or a list of them. */
export function vector(info: ParamInfo<number[]> & { allowsInfinity?: boolean }): Param<number[]> {
  const isElement = info.allowsInfinity ? (value: Json) => typeof value === "number" : isFiniteNumber;
  return param("vector", `a ${info.allowsInfinity ? "" : "finite "}number, or a list of such`, info, (value) => {
    const elements = Array.isArray(value) ? value : [value];
    return elements.length > 0 && elements.every(isElement) ? elements : undefined;
  });
}

/** The number param, or a list of such with one for each element of the output. */
export function each(single: Param<number>): Param<number[]> {
  return {
    ...single,
    read(value, names) {
      const elements = [value].flat().map((element) => single.read(element, names));
      return elements.length > 0 && elements.every((element) => element !== undefined) ? elements : undefined;
    },
  };
}

/** A list of rows. A number is a matrix of one element, and a plain list is one row. */
export function matrix(info: ParamInfo<number[][]>): Param<number[][]> {
  return param("matrix", "a list of equally long rows of numbers, such as [[0, 1], [-2, -3]]", info, (value) => {
    const rows = !Array.isArray(value) ? [[value]] : value.some(Array.isArray) ? value : [value];
    const isRow = (row: Json): row is number[] => Array.isArray(row) && row.length > 0 && row.every(isFiniteNumber);
    return rows.every(isRow) && rows.every((row) => row.length === rows[0].length) ? rows : undefined;
  });
}

/** A list of numbers, which may be empty. */
export function list(
  info: ParamInfo<number[]> & { wanted: string; fits: (value: number) => boolean },
): Param<number[]> {
  return param("vector", `a list of ${info.wanted}`, info, (value) => {
    const elements = Array.isArray(value) ? value : [value];
    return elements.every(isFiniteNumber) && elements.every(info.fits) ? elements : undefined;
  });
}

/** A list, which may be empty, of rows of one length. */
export function rows(
  info: ParamInfo<number[][]> & { wanted: string; fits: (row: number[]) => boolean },
): Param<number[][]> {
  const anyMatrix = matrix(info);
  return param("matrix", `a list of ${info.wanted}`, info, (value, names) => {
    const found = Array.isArray(value) && value.length === 0 ? [] : anyMatrix.read(value, names);
    return found?.every(info.fits) ? found : undefined;
  });
}

export function choice<const Value extends string>(
  info: ParamInfo<Value> & { options: readonly Value[] },
): Param<Value> {
  const wanted = `one of ${info.options.map((option) => `"${option}"`).join(", ")}`;
  return param("choice", wanted, info, (value) => info.options.find((option) => option === value));
}

/** A text with one of two signs for each input, such as "+-". */
export function signs<const Sign extends string>(info: ParamInfo<Sign[]>, first: Sign, second: Sign): Param<Sign[]> {
  return param("text", `a "${first}" or a "${second}" for each input, such as "${first}${second}"`, info, (value) => {
    const marks = typeof value === "string" ? [...value] : [];
    const isSign = (mark: string): mark is Sign => mark === first || mark === second;
    return marks.length > 0 && marks.length <= LIMITS.ports && marks.every(isSign) ? marks : undefined;
  });
}

export function names(info: ParamInfo<string[]>): Param<string[]> {
  return param("names", 'a list of different names, such as ["in", "reset"]', info, (value) => {
    const isName = (name: Json): name is string => typeof name === "string" && name !== "";
    return Array.isArray(value) && value.every(isName) && new Set(value).size === value.length ? value : undefined;
  });
}

const nonEmptyText = (value: Json) => (typeof value === "string" && value !== "" ? value : undefined);

export function code(info: ParamInfo<string> & { suggested: string; template: string }): Param<string> {
  return param("code", `a file's name, such as "${info.suggested}"`, info, nonEmptyText);
}

/** A file that is read, not run. */
export function data(info: ParamInfo<string> & { suggested: string; template: string }): Param<string> {
  return param("data", `a file's name, such as "${info.suggested}"`, info, nonEmptyText);
}

export function text(info: ParamInfo<string>): Param<string> {
  return param("text", "a text that is not empty", info, nonEmptyText);
}

export function definitionName(info: ParamInfo<string>): Param<string> {
  return param("definition", "the name of one of the model's definitions", info, nonEmptyText);
}

export function anyValue(info: ParamInfo<Json>): Param<Json> {
  return param("any", "any value", info, (value) => value);
}

/** The files that these values name, each with its param. */
export function filesIn(
  params: ParamTable | undefined,
  values: Readonly<Record<string, unknown>> = {},
): { param: string; file: string; isData: boolean }[] {
  const files = [];
  for (const param in params) {
    const [{ kind }, file] = [params[param], values[param]];
    if ((kind === "code" || kind === "data") && typeof file === "string")
      files.push({ param, file, isData: kind === "data" });
  }
  return files;
}
