import type { ModelDocument } from "./document";

const LINE_WIDTH = 120;

export function inlineJson(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(inlineJson).join(", ")}]`;
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const fields = entriesOf(value).map(([key, item]) => `${JSON.stringify(key)}: ${inlineJson(item)}`);
  return fields.length === 0 ? "{}" : `{ ${fields.join(", ")} }`;
}

function entriesOf(value: object): [string, unknown][] {
  return Object.entries(value).filter(([, item]) => item !== undefined);
}

/** Undefined if it needs more lines. */
function onOneLine(value: unknown, used: number): string | undefined {
  if (typeof value !== "object" || value === null) return JSON.stringify(value ?? null);
  const isListOfObjects =
    Array.isArray(value) && value.some((item) => typeof item === "object" && item !== null && !Array.isArray(item));
  if (isListOfObjects || "blocks" in value) return undefined;
  const line = inlineJson(value);
  return used + line.length < LINE_WIDTH ? line : undefined;
}

/** Adds to one list of lines, since joining at every level would copy a deep subsystem once for each. */
function layOut(lines: string[], indent: string, label: string, value: unknown, ending: string): void {
  const start = indent + label;
  const line = onOneLine(value, start.length);
  if (line !== undefined) return void lines.push(start + line + ending);
  const isList = Array.isArray(value);
  const parts = isList ? [...value.entries()] : entriesOf(value as object);
  lines.push(start + (isList ? "[" : "{"));
  parts.forEach(([key, item], index) =>
    layOut(lines, `${indent}  `, isList ? "" : `${JSON.stringify(key)}: `, item, index < parts.length - 1 ? "," : ""),
  );
  lines.push(indent + (isList ? "]" : "}") + ending);
}

/** The text of a model file. Each wire, and each block that fits, has a line of its own, so diffs are readable. */
export function writeModel(model: ModelDocument): string {
  const lines: string[] = [];
  layOut(lines, "", "", model, "\n");
  return lines.join("\n");
}
