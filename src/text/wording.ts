import { distance } from "fastest-levenshtein";
import { Sealed } from "./sealed";

const LONGEST_QUOTE = 60;
const LONGEST_LIST = 12;

/** Two letters that have changed places are one slip, not two. */
function editsBetween(a: string, b: string): number {
  const edits = distance(a, b);
  return edits === 2 && [...a].sort().join() === [...b].sort().join() ? 1 : edits;
}

/** The known name that `name` is most likely a slip for. */
export function nearestName(name: string, known: Iterable<string>): string | undefined {
  let nearest: string | undefined;
  let least = (name.length < 4 ? 1 : name.length < 16 ? 2 : 3) + 1;
  for (const candidate of known) {
    const edits = editsBetween(name.toLowerCase(), candidate.toLowerCase());
    if (edits < least && edits < Math.max(name.length, candidate.length)) [nearest, least] = [candidate, edits];
  }
  return nearest;
}

export function didYouMean(name: string, known: Iterable<string>): string | undefined {
  const nearest = nearestName(name, known);
  return nearest === undefined ? undefined : `Did you mean "${nearest}"?`;
}

/** `"a", "b" and "c"`, cut short if there are many. */
export function quoteAll(names: Iterable<string>, conjunction: "and" | "or" = "and", most = LONGEST_LIST): string {
  const quoted = [...names].map((name) => `"${name}"`);
  if (quoted.length > most) {
    return `${quoted.slice(0, most).join(", ")} ${conjunction} ${quoted.length - most} more`;
  }
  return quoted.length < 2 ? quoted.join("") : `${quoted.slice(0, -1).join(", ")} ${conjunction} ${quoted.at(-1)}`;
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** Any value, short enough for the middle of a sentence. */
export function describeValue(value: unknown): string {
  if (value === undefined) return "nothing";
  if (typeof value === "function") return "a function";
  const text = typeof value === "string" ? JSON.stringify(value) : printValue(value);
  return text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text;
}

/** Any value as `console.log` prints it, alike on every host. */
export function printValue(value: unknown, depth = 0): string {
  if (typeof value === "string") return depth === 0 ? value : JSON.stringify(value);
  if (typeof value === "function") return "[function]";
  if (typeof value !== "object" || value === null) return String(value);
  if (value instanceof Sealed) return printValue(value.open(), depth);
  if (value instanceof Error) return `${value.name}: ${value.message}`;
  if (value instanceof Date) return value.toJSON();
  // The limit also ends cycles.
  if (depth > 3) return "…";
  const print = (item: unknown) => printValue(item, depth + 1);
  if (Symbol.iterator in value && !("next" in value)) {
    return `[${Array.from(value as Iterable<unknown>, print).join(", ")}]`;
  }
  const fields = Object.entries(value).map(([key, item]) => `${key}: ${print(item)}`);
  return fields.length === 0 ? "{}" : `{ ${fields.join(", ")} }`;
}
