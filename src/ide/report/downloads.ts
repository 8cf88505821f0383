import type { Progress } from "../../run/protocol";
import type { RunRecord } from "../../run/record";
import { resultsJson } from "../../run/results";
import { traceEventsJson } from "../../run/trace-events";
import { save } from "../export/saving";
import { blobOf } from "../files/downloading";
import { useRun } from "../run/store";
import { showNotice } from "../shell/workspace";

function downloadRun(name: string, piecesOf: (progress: Progress, record: RunRecord) => Iterable<string>): void {
  const { progress, record } = useRun.getState();
  if (progress && record) save(name, "json", blobOf(piecesOf(progress, record), "application/json"));
  else showNotice("There are no results yet. Run the model first.");
}

export const downloadResults = () => downloadRun("results", resultsJson);

export const downloadTrace = () => downloadRun("trace", ({ time }, record) => traceEventsJson(record, time));
