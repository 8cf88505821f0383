import { tabMemory } from "../shell/preferences";

// Which model is this tab's: the address names one from elsewhere until it is saved, and then the tab remembers it.

const SOURCES = ["example", "model", "new"];

export interface Source {
  query?: Record<string, string>;
  fragment?: string;
}

export function shownSource(): Source {
  const named = [...new URLSearchParams(location.search)].filter(([name]) => SOURCES.includes(name));
  return { query: Object.fromEntries(named), fragment: location.hash };
}

export function showSource({ query = {}, fragment = "" }: Source = {}): void {
  const url = new URL(location.href);
  for (const name of SOURCES) url.searchParams.delete(name);
  for (const [name, value] of Object.entries(query)) url.searchParams.set(name, value);
  url.hash = fragment;
  if (url.href !== location.href) history.replaceState(null, "", url);
}

export const rememberKey = (key: string) => tabMemory.setItem("model", key);
export const rememberedKey = () => tabMemory.getItem("model");

export function wasReloaded(): boolean {
  return (performance.getEntriesByType("navigation")[0] as PerformanceNavigationTiming | undefined)?.type === "reload";
}
