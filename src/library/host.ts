import type { LibraryHost } from "../sim/ports/api";

let present: LibraryHost | undefined;

/** A thread has one run at a time. */
export function setHost(host: LibraryHost): void {
  present = host;
}

export function host(): LibraryHost {
  if (present) return present;
  throw new Error("This function works only in a run.");
}
