// Copy on write. An assignment into a value copies it and marks the copy as owned, so that the next assignment can
// change it in place. Whatever reads a value for longer than a glance shares it, which takes the mark off for good.
// What is not owned holds nothing that is.

import { Cell, Struct, type Value } from "../values";

interface Marked {
  isOwned?: boolean;
}

export function share<Read extends Value | undefined>(value: Read): Read {
  if (typeof value === "object" && (value as Marked).isOwned === true) disown(value);
  return value;
}

function disown(value: Value): void {
  const pending = [value];
  for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
    (next as Marked).isOwned = false;
    const parts = next instanceof Struct ? next.values : next instanceof Cell ? next.items : [];
    for (const part of parts) if (typeof part === "object" && (part as Marked).isOwned === true) pending.push(part);
  }
}

export function owned<Fresh extends { isOwned: boolean }>(value: Fresh): Fresh {
  value.isOwned = true;
  return value;
}
