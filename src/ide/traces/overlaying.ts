import { ModelError } from "../../model/problem";
import type { Series } from "../../run/record";
import { textOf } from "../shell/choosing";
import { showTab, useWorkspace } from "../shell/workspace";
import { readOverlay } from "./overlay-file";
import { type Overlay, useRuns } from "./runs";
import { keyOf, plotsOf } from "./tracks";
import { revealTrack } from "./view";

/** The plot that shares most names with the file's columns, and of equals the first. */
function likeliestPlot({ info }: Series): string | undefined {
  const record = useRuns.getState().shown?.record;
  const labels = new Set(info.columns.map(({ label }) => label));
  const shared = (plot: Series) => plot.info.columns.filter(({ label }) => labels.has(label)).length;
  const best = (record ? plotsOf(record) : []).sort((a, b) => shared(b) - shared(a)).at(0);
  return best && keyOf(best);
}

/** Lays CSV files over a plot. A file of the same name on that plot is replaced. */
export async function overlayFiles(files: readonly File[], onPlot?: string): Promise<void> {
  useWorkspace.setState({ notice: undefined });
  for (const file of files) {
    try {
      const series = readOverlay(await textOf(file), file.name);
      const plot = onPlot ?? likeliestPlot(series);
      const others = useRuns.getState().overlays.filter((other) => other.file !== file.name || other.plot !== plot);
      useRuns.setState({ overlays: [...others, { file: file.name, series, plot }] });
      showTab("bottom", "timeline");
      if (plot !== undefined) revealTrack(plot);
    } catch (error) {
      const notice = error instanceof ModelError ? error.message : `${file.name} could not be read: ${String(error)}`;
      useWorkspace.setState({ notice });
    }
  }
}

export function removeOverlay(overlay: Overlay): void {
  useRuns.setState(({ overlays }) => ({ overlays: overlays.filter((other) => other !== overlay) }));
}
