import type { ParamKind } from "../../blocks/params";
import type { Json } from "../../model/document";
import { isExpression } from "../../model/expression/evaluate";
import { CONSTANTS } from "../../model/expression/functions";
import { parseExpression } from "../../model/expression/parse";
import { isMatlabValue } from "../../model/matlab-values";
import { parseTypedValue } from "../../model/overrides";
import { inlineJson } from "../../model/write";
import { formatDuration, formatNumber, parseDuration } from "../../text/quantities";

// Between a value in the document and the text in its field. A text that makes no sense is stored as an expression
// that fails, so it is kept, and is a problem like any other.

export interface FieldType {
  kind: ParamKind;
  unit?: string;
  /** The parameters in reach. In a field for any value, one of these names is an expression, and another is a text. */
  names?: readonly string[];
}

const MATLAB = /^matlab\s*:\s*(.*)$/is;
const TEXT_KINDS: readonly ParamKind[] = ["text", "code", "data", "formula", "choice", "definition"];
/** An object that is longer gets a line for each field. */
const LONGEST_LINE = 20;
const DURATION = /(?<![\p{L}\d_.])(?:\d+\.?\d*|\.\d+)\s*[mµμunp]?s(?![\p{L}\d_(])/gu;
/** A space between two values, as in `[a b]` and `[a -b]`, but not in `[a - b]` or inside round brackets. */
const GAP = /(?<=[\p{L}\d_.)\]])\s+(?=[\p{L}\d_.([]|[-+]\S)(?![^(]*\))/gu;

export function toFieldText(value: Json | undefined, type: FieldType): string {
  const { kind, unit } = type;
  if (value === undefined) return "";
  if (isMatlabValue(value)) return `matlab: ${value.matlab}`;
  if (typeof value === "number" && unit === "s" && parseDuration(formatDuration(value, 15)) === value)
    return formatDuration(value, 15);
  if (typeof value === "string") {
    if (value.startsWith("={")) return value.slice(1);
    // Quotes keep a text such as "5" from coming back as a number.
    return kind !== "any" || fromFieldText(value, type) === value ? value : JSON.stringify(value);
  }
  const isPlainName = (name: Json): name is string => typeof name === "string" && /^[^,\s=[][^,]*$/.test(name);
  if (kind === "names" && Array.isArray(value) && value.every(isPlainName)) return value.join(", ");
  const line = inlineJson(value);
  if (line.length <= LONGEST_LINE || typeof value !== "object" || value === null || Array.isArray(value)) return line;
  const fields = Object.entries(value).map(([key, item]) => `  ${JSON.stringify(key)}: ${inlineJson(item)}`);
  return `{\n${fields.join(",\n")}\n}`;
}

/** Gives `[1 k]` and `[0 1; -2 -3]`, as MATLAB's users write them, their commas and their rows' brackets. */
function withCommas(text: string): string {
  const inside = /^\[(.*)\]$/s.exec(text)?.[1] ?? (/^[-+.\de\s]+$/.test(text) ? text : undefined);
  if (inside === undefined) return text;
  const rows = inside.split(";").map((row) => `[${row.trim().replace(GAP, ", ")}]`);
  if (rows.length > 1) return `[${rows.join(", ")}]`;
  return inside === text && !rows[0].includes(",") ? text : rows[0];
}

function isFormula(text: string, names: readonly string[]): boolean {
  if (/^[[{]|^[-+]?\d+,\d/.test(text)) return true;
  try {
    return parseExpression(text).kind !== "name" || names.includes(text) || CONSTANTS.has(text);
  } catch {
    return false;
  }
}

/** `undefined` for an empty field. */
export function fromFieldText(typed: string, { kind, unit, names = [] }: FieldType): Json | undefined {
  const text = typed.trim();
  if (text === "") return undefined;
  const matlab = MATLAB.exec(text)?.[1];
  if (matlab !== undefined) return { matlab };
  if (isExpression(text) || TEXT_KINDS.includes(kind)) return text;
  if (kind === "names" && !text.startsWith("[")) return text.split(/\s*,\s*/).filter((name) => name !== "");
  if (/^(true|false)$/i.test(text) && !names.includes(text)) return text.toLowerCase() === "true";
  const literal = parseTypedValue(text);
  if (literal !== text) return literal;
  if (text.startsWith("{")) return `=${text}`;

  const inSeconds =
    unit === "s" || kind === "any" ? text.replace(DURATION, (duration) => String(parseDuration(duration))) : text;
  const formula = withCommas(inSeconds);
  const value = parseTypedValue(formula);
  if (value !== formula) return value;
  return kind !== "any" || isFormula(formula, names) ? `=${formula}` : text;
}

/** What an expression has come to. */
export function describeResult(value: unknown, unit?: string): string {
  if (Array.isArray(value) && value.length === 1 && typeof value[0] === "number") return describeResult(value[0], unit);
  if (typeof value === "number")
    return unit === "s" ? formatDuration(value) : `${formatNumber(value)} ${unit ?? ""}`.trim();
  return Array.isArray(value) ? `[${value.map((item) => describeResult(item)).join(", ")}]` : inlineJson(value);
}

/** For a table or a sentence, where a text needs no quotes. */
export function plainText(value: Json): string {
  return typeof value === "string" ? value : inlineJson(value);
}
