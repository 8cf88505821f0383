import { DEFAULT_SETTINGS } from "../../model/document";
import { describeStop, extentOf, type Progress } from "../../run/protocol";
import { formatTime } from "../../text/quantities";
import { fitDiagram } from "../diagram/fitting";
import { goTo, useDocument } from "../document/store";
import { diagramFigure } from "../export/diagram-figure";
import { save } from "../export/saving";
import { timelineFigure } from "../export/timeline-figure";
import { useRun } from "../run/store";
import { useRuns } from "../traces/runs";
import { stacksOf } from "../traces/tracks";
import { useView, visibleSpan } from "../traces/view";
import { reportHtml, type Section } from "./report-html";
import { metricTables, parameterTables, statisticsTables } from "./tables";

function describeRun(progress: Progress, seed: number): string {
  const ending = progress.status === "finished" ? "Simulated" : `The run is ${progress.status}. Simulated`;
  return [`${ending} ${formatTime(progress.time)} with seed ${seed}.`, describeStop(progress)].join(" ").trim();
}

function resultSections(): Section[] {
  const runs = useRuns.getState();
  const { model, revision } = useDocument.getState();
  if (!runs.shown) return [{ title: "Results", parts: ["The model has not been run."] }];
  const { record, progress } = runs.shown;
  const view = useView.getState();
  const { top, rest } = stacksOf(record, view);
  const tracks = [...top, ...rest];
  const span = visibleSpan(view.span, extentOf(progress));
  const isCurrent = useRun.getState().revision === revision;
  const caption = isCurrent
    ? describeRun(progress, model.settings?.seed ?? DEFAULT_SETTINGS.seed)
    : "These results are out of date: the model has been changed since they were made.";
  return [
    {
      title: "Results",
      parts: [caption, ...(tracks.length > 0 ? [timelineFigure(tracks, { record, span }, runs)] : [])],
    },
    { title: "Metrics", parts: metricTables(isCurrent ? model : useRun.getState().model, progress.metrics) },
    { title: "Statistics", parts: statisticsTables(record, progress.time) },
  ];
}

/** The top diagram, the parameters, the timeline as it is on show, and the statistics. */
export async function downloadReport(): Promise<void> {
  const { model, address } = useDocument.getState();
  if (address.length > 0) {
    goTo([]);
    for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
  }
  const diagram = await diagramFigure(fitDiagram);
  if (address.length > 0) goTo(address);
  const html = reportHtml([
    { title: model.name || "Untitled", parts: [...(model.description ? [model.description] : []), diagram] },
    { title: "Parameters", parts: parameterTables(model.parameters) },
    ...resultSections(),
  ]);
  save("report", "html", new Blob([html], { type: "text/html" }));
}
