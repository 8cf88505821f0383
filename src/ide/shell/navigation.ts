import { filesIn } from "../../blocks/params";
import type { OutlinedBlock } from "../../compile/outline";
import { heldFileName } from "../../model/file-names";
import type { Problem } from "../../model/problem";
import { isSamePath } from "../../model/paths";
import type { SeriesInfo } from "../../run/record";
import { useAnalysis } from "../document/analysis";
import { goTo, select, useDocument } from "../document/store";
import { showMetrics } from "../metrics/opening";
import { useChosen } from "../experiments/stores";
import { keyOf } from "../traces/tracks";
import { revealTrack } from "../traces/view";
import { openFile, showDiagram, showExperiments, showTab, useWorkspace } from "./workspace";

/** Where a problem is in the document. A run knows only the path, which for a numbered copy is another. */
export function addressOf({ path, address }: Pick<Problem, "path" | "address">): readonly string[] {
  return address ?? useAnalysis.getState().netlist?.parts.find((part) => isSamePath(part.path, path))?.address ?? path;
}

/** Opens a file if the model holds it. */
export function openCode(name: string, line?: number, takesFocus?: boolean): boolean {
  const file = heldFileName(useDocument.getState().model.files, name);
  if (file !== undefined) openFile(file, line, takesFocus);
  return file !== undefined;
}

export function selectBlockAt(address: readonly string[]): void {
  goTo(address.slice(0, -1));
  select(address.slice(-1));
}

/** Opens the line that created a task, or selects its block if no code did. */
export function openOrigin({ path, origin }: SeriesInfo, { takesFocus = true } = {}): void {
  if (!origin || !openCode(origin.file, origin.line, takesFocus)) selectBlockAt(addressOf({ path }));
}

/** Selects the block at fault, and opens its code at the line if there is one. */
export function revealProblem(found: Problem): void {
  if (found.experiment !== undefined) {
    useChosen.setState({ name: found.experiment, pane: "experiment" });
    return showExperiments();
  }
  showTab("bottom", "problems");
  if (found.metric !== undefined) return showMetrics(found.metric);
  selectBlockAt(addressOf(found));
  useWorkspace.setState(({ tabs }) => ({ tabs: { ...tabs, right: "inspector" } }));
  if (found.file === undefined || !openCode(found.file, found.line)) showDiagram();
}

/** What a double-click on a block does: it goes to whatever is inside. */
export function openBlock({ block, definition, params }: OutlinedBlock): void {
  const { address, outline } = useDocument.getState();
  if (block.type === "subsystem") goTo([...address, block.id]);
  else if (block.type === "scope") {
    showTab("bottom", "timeline");
    revealTrack(keyOf({ info: { kind: "signal", path: [...outline.path, block.id] } }));
  } else if (!filesIn(definition?.params, params).some(({ file }) => openCode(file))) {
    showTab("right", "inspector");
    // Once the inspector shows this block.
    requestAnimationFrame(() =>
      document
        .querySelector<HTMLInputElement | HTMLTextAreaElement>(".inspector .params :is(input, textarea)")
        ?.select(),
    );
  }
}
