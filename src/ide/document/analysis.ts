import { create } from "zustand";
import type { Checked } from "../../compile/check";
import type { Netlist } from "../../compile/netlist";
import type { ModelDocument } from "../../model/document";
import type { Problem } from "../../model/problem";
import { reciting, type Transcript } from "../../model/transcript";
import { useDocument } from "./store";

/** Long enough that typing is not interrupted by problems in half a word. */
const TYPING_MILLISECONDS = 400;

interface Analysis {
  problems: Problem[];
  netlist: Netlist | undefined;
}

/** What checking has found. It follows the document, a moment behind. */
export const useAnalysis = create<Analysis>(() => ({ problems: [], netlist: undefined }));

/** Run asks about a model that has just been checked. */
let latest: { model: ModelDocument; checked: Checked } | undefined;

/** Checks the diagram and parses the code. It runs none of it. */
export async function analyse({
  id,
  model,
  revision,
}: {
  id: string;
  model: ModelDocument;
  revision: number;
}): Promise<Problem[]> {
  // The parsers are large, so they come after the first paint.
  const { validate } = await import("../../run/validate");
  if (latest?.model !== model) latest = { model, checked: validate(model) };
  const { netlist, findings } = latest.checked;
  const present = useDocument.getState();
  if (present.id === id && present.revision === revision)
    useAnalysis.setState({ problems: findings.problems, netlist });
  return findings.problems;
}

/** The netlist of a model with MATLAB in it, with the values that its run has found. */
export async function netlistAsRun(model: ModelDocument, transcript: Transcript): Promise<Netlist> {
  const { checkDiagram } = await import("../../run/validate");
  return checkDiagram(model, { variables: reciting(transcript) }).netlist;
}

export function keepChecking(): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  useDocument.subscribe((state, before) => {
    if (state.id !== before.id) useAnalysis.setState(useAnalysis.getInitialState());
    else if (state.revision === before.revision && state.model.experiments === before.model.experiments) return;
    clearTimeout(timer);
    const delay = state.lastGesture === undefined ? 0 : TYPING_MILLISECONDS;
    timer = setTimeout(() => void analyse(useDocument.getState()), delay);
  });
}
