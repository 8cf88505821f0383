import { create } from "zustand";
import { useDocument } from "../document/store";
import { useChosen } from "../experiments/stores";
import { showTab, useWorkspace } from "../shell/workspace";

/** The metric whose form is unfolded. */
export const useOpenMetric = create<{ name: string | undefined }>(() => ({ name: undefined }));

useDocument.subscribe(({ id }, before) => id !== before.id && useOpenMetric.setState({ name: undefined }));

/** Brings up the editor of the model's metrics, at this one if it is named. */
export function showMetrics(name?: string): void {
  if (name !== undefined) useOpenMetric.setState({ name });
  useWorkspace.setState(({ maximised }) => ({ maximised: maximised === "right" ? maximised : undefined }));
  // The Experiments view has a pane of its own for them.
  if (useWorkspace.getState().isExperimenting) useChosen.setState({ pane: "metrics" });
  else showTab("right", "metrics");
}
