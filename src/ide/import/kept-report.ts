import type { Imported } from "../../import/report";
import { tabMemory } from "../shell/preferences";

/** What a report says. Unlike the files that it was made from, this can be kept over a reload. */
export interface KeptReport extends Pick<Imported, "entries" | "setup"> {
  diagram: string;
}

const nameFor = (modelKey: string) => `import-report/${modelKey}`;

export function keepReport(modelKey: string, { diagram, entries, setup }: KeptReport): void {
  tabMemory.setItem(nameFor(modelKey), JSON.stringify({ diagram, entries, setup }));
}

/** Of the model with this key in the store, if this tab has imported it. */
export function keptReport(modelKey: string): KeptReport | undefined {
  const text = tabMemory.getItem(nameFor(modelKey));
  return text === null ? undefined : (JSON.parse(text) as KeptReport);
}
