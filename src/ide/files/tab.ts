/** Which model is this tab's: the address names one from elsewhere until it is saved, and then the tab remembers it. */

const REMEMBERED = "tickloom/1/model";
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

export function rememberKey(key: string): void {
  try {
    sessionStorage.setItem(REMEMBERED, key);
  } catch {
    // A reload then opens the latest model.
  }
}

export function rememberedKey(): string | null {
  try {
    return sessionStorage.getItem(REMEMBERED);
  } catch {
    return null;
  }
}

export function wasReloaded(): boolean {
  return (performance.getEntriesByType("navigation")[0] as PerformanceNavigationTiming | undefined)?.type === "reload";
}
