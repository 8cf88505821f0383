import { Sealed } from "../../text/sealed";

/** Nesting this deep may be a cycle, which the quick way would follow for ever. */
const PLAIN_DEPTH = 16;

class TooDeep extends Error {}

function copy(value: unknown, depth: number, seen?: Map<object, unknown>): unknown {
  if (typeof value !== "object" || value === null || value instanceof Sealed) return value;
  if (seen?.has(value)) return seen.get(value);
  if (!seen && depth > PLAIN_DEPTH) throw new TooDeep();
  if (!seen && Array.isArray(value)) return value.map((item) => copy(item, depth + 1));
  if (!seen && Object.getPrototypeOf(value) === Object.prototype) return copyPlain(value, depth);
  if (ArrayBuffer.isView(value) || value instanceof ArrayBuffer || value instanceof RegExp)
    return structuredClone(value);
  if (value instanceof Date) return new Date(value.getTime());
  const part = (item: unknown) => copy(item, depth + 1, seen);
  const made = emptyLike(value);
  seen?.set(value, made);
  if (Array.isArray(value)) for (const item of value) (made as unknown[]).push(part(item));
  else if (value instanceof Map)
    for (const [key, item] of value) (made as Map<unknown, unknown>).set(part(key), part(item));
  else if (value instanceof Set) for (const item of value) (made as Set<unknown>).add(part(item));
  else for (const [key, item] of Object.entries(value)) (made as Record<string, unknown>)[key] = part(item);
  return made;
}

/** Nearly every message is such an object, with numbers in it. */
function copyPlain(value: object, depth: number): object {
  const made: Record<string, unknown> = { ...value };
  for (const key in made) if (typeof made[key] === "object") made[key] = copy(made[key], depth + 1);
  return made;
}

function emptyLike(value: object): object {
  if (Array.isArray(value)) return [];
  if (value instanceof Map) return new Map();
  if (value instanceof Set) return new Set();
  const prototype = Object.getPrototypeOf(value) as object | null;
  return prototype === Object.prototype ? {} : (Object.create(prototype) as object);
}

/** A deep copy of a user's value. Unlike `structuredClone` it keeps classes and takes functions, and it is much faster. */
export function copyOf(value: unknown): unknown {
  try {
    return copy(value, 0);
  } catch (error) {
    if (error instanceof TooDeep) return copy(value, 0, new Map());
    throw error;
  }
}
