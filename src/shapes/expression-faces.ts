import type { Face } from "../blocks/faces";
import type { OutlinedBlock } from "../compile/outline";
import { type Json, own } from "../model/document";
import { isExpression } from "../model/expression/evaluate";
import { isMatlabValue } from "../model/matlab-values";

const LONGEST_TEXT = 16;

function textOf(source: Json | undefined): string {
  if (isMatlabValue(source)) return source.matlab.trim().replace(/;$/, "");
  if (isExpression(source)) return source.slice(1).trim();
  if (Array.isArray(source)) return `[${source.map(textOf).join(" ")}]`;
  return typeof source === "number" || typeof source === "string" ? String(source) : "…";
}

function shortTextOf(source: Json | undefined): string {
  const text = textOf(source).replace(/\s+/g, " ");
  return text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT - 1)}…` : text;
}

/** Whether the face, or a part of it, would be another if this param had another value. */
function shows({ definition, params }: OutlinedBlock, name: string, partOf = (face?: Face): unknown => face): boolean {
  const changed = (value: unknown): unknown => {
    if (Array.isArray(value)) return value.map(changed);
    return typeof value === "number" ? 2 * Math.abs(value) + 1 : typeof value === "string" ? `${value}?` : value;
  };
  const faceWith = (value: unknown) => JSON.stringify(partOf(definition?.face({ ...params, [name]: value })));
  const value = params[name];
  const isOfChoice = definition?.params[name].options !== undefined;
  return value === undefined || isOfChoice || faceWith(value) !== faceWith(changed(value));
}

/** The face of a block with values that only a run can give: it has their expressions, where it would have stand-ins. */
export function faceWithExpressions(face: Face, outlined: OutlinedBlock): Face {
  const written = (name: string) => shortTextOf(own(outlined.block.params, name));
  const shown = outlined.unknown.filter((name) => shows(outlined, name));
  if (shown.length === 0) return face;
  if (face.kind === "network") {
    const details = face.details.map((detail, line) => {
      const names = shown.filter((name) =>
        shows(outlined, name, (other) => other?.kind === "network" && other.details[line]),
      );
      return names.map((name) => `${name}: ${written(name)}`).join(", ") || detail;
    });
    return { ...face, details };
  }
  if (face.kind !== "fraction") return "text" in face ? { ...face, text: shown.map(written).join(", ") } : face;
  const [over, under] = [shown.includes("num"), shown.includes("den")];
  return { ...face, over: over ? written("num") : face.over, under: under ? written("den") : face.under };
}
