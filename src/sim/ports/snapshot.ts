import { Sealed } from "../../text/sealed";

const DEEPEST = 8;

/** A deep copy of a user's value as plain data, made without running any of the user's code (getters are left out). */
export function snapshot(value: unknown, holders: readonly object[] = []): unknown {
  if (typeof value === "function") return "[function]";
  if (typeof value === "symbol" || typeof value === "bigint") return value.toString();
  if (typeof value !== "object" || value === null) return value;
  if (value instanceof Sealed) return snapshot(value.open(), holders);
  if (holders.includes(value)) return "[circular]";
  if (holders.length === DEEPEST) return "…";
  const inside = [...holders, value];
  const copy = (item: unknown) => snapshot(item, inside);
  if (Array.isArray(value) || value instanceof Set || value instanceof Map) return Array.from(value, copy);
  if (ArrayBuffer.isView(value)) return Object.values(value).map(copy);
  const fields = Object.entries(Object.getOwnPropertyDescriptors(value)).filter(([, field]) => "value" in field);
  return Object.fromEntries(fields.map(([key, field]) => [key, copy(field.value)]));
}
