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

function layOut(value: unknown, indent: string, used: number): string {
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const isListOfObjects =
    Array.isArray(value) && value.some((item) => typeof item === "object" && item !== null && !Array.isArray(item));
  const isDiagram = "blocks" in value;
  if (!isListOfObjects && !isDiagram) {
    const line = inlineJson(value);
    if (used + line.length < LINE_WIDTH) return line;
  }
  const inner = `${indent}  `;
  if (Array.isArray(value))
    return `[\n${value.map((item) => inner + layOut(item, inner, inner.length)).join(",\n")}\n${indent}]`;
  const fields = entriesOf(value).map(([key, item]) => {
    const start = `${inner}${JSON.stringify(key)}: `;
    return start + layOut(item, inner, start.length);
  });
  return `{\n${fields.join(",\n")}\n${indent}}`;
}

/** The text of a model file. Each wire, and each block that fits, has a line of its own, so diffs are readable. */
export function writeModel(model: ModelDocument): string {
  return `${layOut(model, "", 0)}\n`;
}
