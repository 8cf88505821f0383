import { create } from "zustand";
import type { Breakpoint } from "../../run/debug/breakpoints";
import { useDocument } from "../document/store";

export interface Entry {
  id: number;
  breakpoint: Breakpoint;
  isOn: boolean;
}

/** They belong to the model that is open, and are no part of its file. */
export const useBreakpoints = create<{ entries: readonly Entry[] }>(() => ({ entries: [] }));

let lastId = 0;

useDocument.subscribe(({ id }, before) => id !== before.id && useBreakpoints.setState({ entries: [] }));

export function activeBreakpoints(): Breakpoint[] {
  return useBreakpoints.getState().entries.flatMap(({ breakpoint, isOn }) => (isOn ? breakpoint : []));
}

export function findEntry(wanted: Breakpoint): Entry | undefined {
  return useBreakpoints
    .getState()
    .entries.find(({ breakpoint }) => JSON.stringify(breakpoint) === JSON.stringify(wanted));
}

export function addBreakpoint(breakpoint: Breakpoint): void {
  useBreakpoints.setState(({ entries }) => ({ entries: [...entries, { id: ++lastId, breakpoint, isOn: true }] }));
}

export function removeBreakpoint(id: number): void {
  useBreakpoints.setState(({ entries }) => ({ entries: entries.filter((entry) => entry.id !== id) }));
}

export function changeBreakpoint(id: number, change: Partial<Entry>): void {
  useBreakpoints.setState(({ entries }) => ({
    entries: entries.map((entry) => (entry.id === id ? { ...entry, ...change } : entry)),
  }));
}

export function toggleBreakpoint(breakpoint: Breakpoint): void {
  const entry = findEntry(breakpoint);
  if (entry) removeBreakpoint(entry.id);
  else addBreakpoint(breakpoint);
}

/** Completes "Break …". A time and a level stand in a field after it. */
export function describeBreakpoint(breakpoint: Breakpoint): string {
  const name = "path" in breakpoint ? breakpoint.path.join("/") : "";
  switch (breakpoint.kind) {
    case "time":
      return "at the time";
    case "block":
      return `when ${name} fires`;
    case "deadline":
      return `when ${breakpoint.task ?? "any task"}${name && ` on ${name}`} misses a deadline`;
    case "loss":
      return `when a frame${breakpoint.node === undefined ? "" : ` of node ${breakpoint.node}`}${name && ` on ${name}`} is lost`;
    case "signal":
      return `when signal ${breakpoint.column + 1} of ${name} crosses the level`;
    case "line":
      return `when the code passes ${breakpoint.file}:${breakpoint.line}`;
  }
}
