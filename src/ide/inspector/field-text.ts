import type { ParamKind } from "../../blocks/params";
import type { Json } from "../../model/document";
import { isExpression } from "../../model/expression/evaluate";
import { parseTypedValue } from "../../model/overrides";
import { inlineJson } from "../../model/write";
import { formatDuration, formatNumber, parseDuration } from "../../text/quantities";

// Between a value in the document and the text in its field.

export interface FieldType {
  kind: ParamKind;
  unit?: string;
}

/** Why a text cannot be taken. The field keeps it, to be mended. */
export class Refusal {
  constructor(readonly message: string) {}
}

/** An object that is longer gets a line for each field. */
const LONGEST_LINE = 20;

const isNumeric = (kind: ParamKind) => kind === "number" || kind === "vector" || kind === "matrix";

export function toFieldText(value: Json | undefined, { kind, unit }: FieldType): string {
  if (value === undefined) return "";
  if (typeof value === "number" && unit === "s" && parseDuration(formatDuration(value, 15)) === value)
    return formatDuration(value, 15);
  // Quotes keep a text such as "5" from coming back as a number.
  if (typeof value === "string")
    return kind !== "any" || fromFieldText(value, { kind }) === value ? value : JSON.stringify(value);
  if (
    kind === "names" &&
    Array.isArray(value) &&
    value.every((name) => typeof name === "string" && /^[^,\s=[][^,]*$/.test(name))
  ) {
    return (value as string[]).join(", ");
  }
  const line = inlineJson(value);
  if (line.length <= LONGEST_LINE || typeof value !== "object" || value === null || Array.isArray(value)) return line;
  return `{\n${Object.entries(value)
    .map(([key, item]) => `  ${JSON.stringify(key)}: ${inlineJson(item)}`)
    .join(",\n")}\n}`;
}

/** `[1 1 0]`, `1, 1, 0` or `[0 1; -2 -3]`, as MATLAB's users write them. */
function parseMatlabList(text: string): Json | undefined {
  const rows = text
    .replace(/^\[(.*)\]$/, "$1")
    .split(";")
    .map((row) =>
      row
        .trim()
        .split(/[\s,]+/)
        .map(parseTypedValue),
    );
  if (!rows.flat().every((element) => typeof element === "number")) return undefined;
  return rows.length === 1 ? rows[0] : rows;
}

/** `undefined` for an empty field. */
export function fromFieldText(typed: string, { kind, unit }: FieldType): Json | undefined | Refusal {
  const text = typed.trim();
  if (text === "") return undefined;
  if (isExpression(text) || (!isNumeric(kind) && kind !== "any" && kind !== "names")) return text;
  if (kind === "names" && !text.startsWith("[")) return text.split(/\s*,\s*/).filter((name) => name !== "");
  if (/^[-+]?\d+,\d+\s*\S{0,2}$/.test(text)) return new Refusal("Write decimals with a point, and a list in brackets.");
  const value = (unit === "s" || kind === "any" ? parseDuration(text) : undefined) ?? parseTypedValue(text);
  if (typeof value !== "string" || text.startsWith('"')) return value;
  const list = isNumeric(kind) || text.startsWith("[") ? parseMatlabList(text) : undefined;
  if (list !== undefined) return list;
  // Where only numbers make sense, `2*h` can mean nothing but `=2*h`.
  if (isNumeric(kind)) return `=${text}`;
  return /^[[{]/.test(text)
    ? new Refusal('This is not JSON. Write it like { "period": "=h", "gains": [1, 2] }.')
    : text;
}

/** What an expression has come to. */
export function describeResult(value: unknown, unit?: string): string {
  if (Array.isArray(value) && value.length === 1 && typeof value[0] === "number") return describeResult(value[0], unit);
  if (typeof value === "number")
    return unit === "s" ? formatDuration(value) : `${formatNumber(value)} ${unit ?? ""}`.trim();
  return Array.isArray(value) ? `[${value.map((item) => describeResult(item)).join(", ")}]` : inlineJson(value);
}
