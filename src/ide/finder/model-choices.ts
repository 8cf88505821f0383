import { useDocument } from "../document/store";
import { selectBlockAt } from "../shell/navigation";
import { openFile, showDiagram, showTab } from "../shell/workspace";
import type { Choice } from "./choices";
import { type Occurrence, occurrences } from "./occurrences";

const LONGEST_TITLE = 200;

function reveal(address: readonly string[]): void {
  selectBlockAt(address);
  showDiagram();
  showTab("right", "inspector");
}

function choiceOf(found: Occurrence): Choice {
  const title = found.text.slice(0, LONGEST_TITLE);
  return "file" in found
    ? { title, detail: `${found.file}:${found.line}`, perform: () => openFile(found.file, found.line) }
    : { title, detail: found.address.join(" › ") || "Parameters", perform: () => reveal(found.address) };
}

/** Without a query, the model's blocks. */
export function foundInModel(query: string, most = Infinity): Choice[] {
  const choices: Choice[] = [];
  for (const found of occurrences(useDocument.getState().model, query)) {
    if (choices.push(choiceOf(found)) >= most) break;
  }
  return choices;
}
