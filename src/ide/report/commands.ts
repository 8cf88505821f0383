import { resultsJson } from "../../run/results";
import { traceEventsJson } from "../../run/trace-events";
import { reportFailure } from "../files/announcing";
import { showMetrics } from "../metrics/opening";
import { useRun } from "../run/store";
import type { Command } from "../shell/command";
import { download } from "../shell/opening";
import { showExperiments, useWorkspace } from "../shell/workspace";

type Ran = { [Field in "progress" | "record"]: NonNullable<ReturnType<typeof useRun.getState>[Field]> };

function downloading(label: string, ending: string, piecesOf: (run: Ran) => Iterable<string>): Command {
  function perform(): void {
    const { progress, record } = useRun.getState();
    if (progress && record) download(ending, piecesOf({ progress, record }));
    else useWorkspace.setState({ notice: "There are no results yet. Run the model first." });
  }
  return { label, keys: [], reach: "everywhere", perform };
}

export const RESULT_COMMANDS = {
  experiments: { label: "Experiments: sweeps and seeds", keys: [], reach: "everywhere", perform: showExperiments },
  metrics: { label: "Metrics and their limits", keys: [], reach: "everywhere", perform: () => showMetrics() },
  report: {
    label: "Download a report",
    keys: [],
    reach: "everywhere",
    perform: () =>
      void import("./report")
        .then(({ downloadReport }) => downloadReport())
        .catch((error) => reportFailure(error, "The report could not be made")),
  },
  results: downloading("Download results", ".results.json", ({ progress, record }) => resultsJson(progress, record)),
  trace: downloading("Download trace for Perfetto", ".trace.json", ({ progress, record }) =>
    traceEventsJson(record, progress.time),
  ),
} satisfies Record<string, Command>;
