// Copy on write. An assignment into a value copies it and marks the copy as owned, so that the next assignment can
// change it in place. Whatever reads a value for longer than a glance shares it, which takes the mark off for good.
// What is not owned holds nothing that is. An owned value moves, mark and all, only where its holder lets go of it:
// through `x = f(x)`, and between a task and its code function.

import { Cell, Struct, type Value } from "../values";

interface Marked {
  isOwned?: boolean;
}

export function share<Read extends Value | undefined>(value: Read): Read {
  if (typeof value === "object" && (value as Marked).isOwned === true) disown(value);
  return value;
}

function disown(value: Value): void {
  // Made only when needed: a task's data comes here after every segment.
  let pending: Value[] | undefined;
  for (let next: Value | undefined = value; next !== undefined; next = pending?.pop()) {
    (next as Marked).isOwned = false;
    const parts: Value[] = next instanceof Struct ? next.values : next instanceof Cell ? next.items : [];
    for (let at = 0; at < parts.length; at++) {
      const part = parts[at];
      if (typeof part === "object" && (part as Marked).isOwned === true) (pending ??= []).push(part);
    }
  }
}

export function owned<Fresh extends { isOwned: boolean }>(value: Fresh): Fresh {
  value.isOwned = true;
  return value;
}
