import type { Json } from "../model/document";
import { isExpression } from "../model/expression/evaluate";

// Changes to an expression that keep the user's own text, and that replace an earlier change in the same place.

/** Undefined if a bracket closes that was not opened, as in `a) + (b`. */
function splitAtCommas(text: string): string[] | undefined {
  const pieces = [""];
  let depth = 0;
  for (const token of text.match(/"[^"]*"|'[^']*'|[^]/g) ?? []) {
    if (token === "(" || token === "[") depth++;
    if ((token === ")" || token === "]") && --depth < 0) return undefined;
    if (token === "," && depth === 0) pieces.push("");
    else pieces[pieces.length - 1] += token;
  }
  return pieces.map((piece) => piece.trim());
}

function textOf(value: Json): string {
  if (Array.isArray(value)) return `[${value.map(textOf).join(", ")}]`;
  if (isExpression(value)) return value.slice(1).trim();
  return typeof value === "number" ? String(value) : JSON.stringify(value);
}

function withoutElement(list: string, element: number): string {
  const args = splitAtCommas(/^with\((.*)\)$/s.exec(list)?.[1] ?? "");
  if (args?.length !== 3) return list;
  const inner = withoutElement(args[0], element);
  return args[1] === String(element) ? inner : `with(${inner}, ${args[1]}, ${args[2]})`;
}

/** The list `old` with one element, counted from 1, replaced. */
export function withElement(old: Json, element: number, value: Json): string {
  return `=with(${withoutElement(textOf(old), element)}, ${element}, ${textOf(value)})`;
}

function withoutCopy(text: string, copy: number): string {
  const match = /^index == (\d+) \? ([^?:]*) : \((.*)\)$/s.exec(text);
  if (!match || !splitAtCommas(match[3])) return text;
  const inner = withoutCopy(match[3], copy);
  return match[1] === String(copy) ? inner : `index == ${match[1]} ? ${match[2]} : (${inner})`;
}

/** `value` in one numbered copy, and `old` in the others. */
export function inCopy(old: Json, copy: number, value: Json): string {
  return `=index == ${copy} ? ${textOf(value)} : (${withoutCopy(textOf(old), copy)})`;
}
