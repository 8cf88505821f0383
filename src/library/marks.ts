import type { Mark } from "../sim/ports/api";
import { describeValue, quoteAll } from "../text/wording";
import { host } from "./host";

const isPoint = (point: unknown) => Array.isArray(point) && point.length === 2 && point.every(Number.isFinite);

const RULES = {
  number: { wanted: "a finite number", holds: Number.isFinite },
  node: { wanted: "a whole number from 1", holds: (value: unknown) => Number.isInteger(value) && Number(value) >= 1 },
  text: { wanted: "a text", holds: (value: unknown) => typeof value === "string" },
  points: { wanted: "a list of pairs [x, y]", holds: (value: unknown) => Array.isArray(value) && value.every(isPoint) },
};

const { number, node, text, points } = RULES;
const OPTIONAL = new Set(["layer", "heading", "radius", "network", "warnAfter"]);
const FIELDS = new Map<string, [field: string, rule: typeof text][]>(
  Object.entries({
    ghost: { x: number, y: number, heading: number, radius: number },
    target: { x: number, y: number },
    path: { points },
    link: { network: node, from: node, to: node },
    label: { text, network: node, node },
    age: { network: node, node, warnAfter: number },
  }).map(([kind, fields]) => [kind, Object.entries({ layer: text, ...fields })]),
);

function check(name: string, shape: Record<string, unknown> | null): void {
  const fields = FIELDS.get(String(shape?.kind));
  if (!shape || !fields) {
    throw new TypeError(
      `The mark "${name}" has the kind ${describeValue(shape?.kind)}. The kinds are ${quoteAll(FIELDS.keys())}.`,
    );
  }
  for (const [field, { wanted, holds }] of fields) {
    if (holds(shape[field]) || (shape[field] === undefined && OPTIONAL.has(field))) continue;
    throw new TypeError(`The ${field} of the mark "${name}" is ${describeValue(shape[field])}. It must be ${wanted}.`);
  }
}

/** Shows a shape in the World view from now on, in place of this block's last mark of that name. `undefined` clears it. */
export function mark(name: string, shape: Mark | undefined): void {
  if (typeof name !== "string") throw new TypeError(`A mark's name is ${describeValue(name)}. It must be a text.`);
  if (shape !== undefined) check(name, shape);
  host().mark(name, shape);
}

/** Adds an event to the story line under the World view. */
export function story(text: string): void {
  if (typeof text !== "string") throw new TypeError(`story is given ${describeValue(text)}. It must be a text.`);
  host().story(text);
}
