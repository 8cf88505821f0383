import { Sealed } from "../text/sealed";
import type { Json } from "./document";

export function isMatlabFile(file: unknown): boolean {
  return typeof file === "string" && file.endsWith(".m");
}

export function isMatlabValue(value: unknown): value is { matlab: string } {
  if (typeof value !== "object" || value === null || !("matlab" in value)) return false;
  return typeof value.matlab === "string" && Object.keys(value).length === 1;
}

/** The name by which MATLAB code calls a file. */
export function functionNameOf(file: string): string {
  return file.slice(file.lastIndexOf("/") + 1, -".m".length);
}

/** A comment, a text, or a name that is no field. A quote straight after a value is a transpose. */
const TOKEN = /%.*|"[^"\n]*"|(?<![\w)\]}'.])'(?:[^'\n]|'')*'|(?<![\w.])([A-Za-z]\w*)/g;

/** MATLAB code with other names for its variables and functions. It is for editors, which have no parser. */
export function withNamesChanged(code: string, change: (name: string) => string): string {
  return code.replace(TOKEN, (whole, name?: string) => (name === undefined ? whole : change(name)));
}

/**
 * How a MATLAB value is wanted. Logicals are 1 and 0 in `numbers`, and stay so in a `matrix`, where a column is also
 * kept from becoming a flat list. They are true and false in `data`. A `sealed` value is for MATLAB code.
 */
export type Form = "numbers" | "matrix" | "data" | "sealed";

/** The MATLAB workspace of the model or of a subsystem. Only a run has one. Its methods throw a `ModelError`. */
export interface Variables {
  inner(): Variables;
  /** No script can change a variable that is held, until `release`. */
  define(name: string, value: Json, isHeld: boolean): void;
  release(): void;
  get(name: string): Json | undefined;
  namesIn(expression: string): string[];
  evaluate(expression: string, form: Form): Json;
  /** Runs a script, and returns the names of the variables that it has changed. */
  run(file: string): string[];
}

/** The value with all that is sealed in it opened. */
export function unsealed(value: Json): Json {
  if (value instanceof Sealed) return value.open() as Json;
  if (Array.isArray(value)) return value.map(unsealed);
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, unsealed(item)]));
}
