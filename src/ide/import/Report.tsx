import "../output/output.css";
import { Check, CircleAlert, CircleMinus, Info } from "lucide-react";
import { useState } from "react";
import type { ImportEntry } from "../../import/report";
import { groupsOf, problemOf, reportText, tally } from "../../import/report-text";
import { formatPlace } from "../../model/problem";
import { reportFailure } from "../files/announcing";
import { placed } from "../files/reading";
import { askForFiles } from "../shell/choosing";
import { showDialog } from "../shell/dialog-store";
import { openCode, selectBlockAt } from "../shell/navigation";
import { showDiagram, showTab } from "../shell/workspace";
import { addFiles, type Finished, startImport } from "./importing";
import type { KeptReport } from "./kept-report";

const ICONS = {
  refused: <CircleAlert className="error" />,
  notice: <Info className="warning" />,
  skipped: <CircleMinus className="muted" />,
  converted: <Check className="converted" />,
};

function reveal({ path, file, line }: ImportEntry): void {
  showDialog(undefined);
  selectBlockAt(path);
  showTab("right", "inspector");
  if (file === undefined || !openCode(file, line)) showDiagram();
}

function Row({ entry }: { entry: ImportEntry }) {
  return (
    <li>
      <button className="row-button" onClick={() => reveal(entry)}>
        {ICONS[entry.outcome]}
        <span>
          <span className="place mono">{formatPlace(problemOf(entry)) || "Model"}</span> {entry.cause}{" "}
          <span className="muted">{entry.cure}</span>
        </span>
      </button>
    </li>
  );
}

/** Each imports again. The model that was open stays in My models. */
function Choices({ finished }: { finished: Finished }) {
  const { diagram, diagrams = [], imported, setup = "" } = finished;
  const scripts = [...new Set([...imported.setupCandidates, ...(setup ? [setup] : [])])];
  if (diagrams.length < 2 && scripts.length === 0) return null;
  return (
    <div className="import-choices">
      {diagrams.length > 1 && (
        <label>
          Diagram
          <select
            className="input"
            value={diagram}
            onChange={({ target }) => startImport({ ...finished, diagram: target.value, setup: undefined })}
          >
            {diagrams.map((path) => (
              <option key={path} value={path}>
                {path}
              </option>
            ))}
          </select>
        </label>
      )}
      {scripts.length > 0 && (
        <label>
          Setup script
          <select
            className="input"
            value={setup}
            onChange={({ target }) => startImport({ ...finished, setup: target.value || undefined })}
          >
            <option value="">{setup ? "Automatic" : `Automatic: ${imported.setup ?? "none"}`}</option>
            {scripts.map((file) => (
              <option key={file} value={file}>
                {file}
              </option>
            ))}
          </select>
        </label>
      )}
    </div>
  );
}

function askForMore(finished: Finished): void {
  askForFiles({ accept: ".m,.slx,.mdl", multiple: true }, (files) => addFiles(finished, files.map(placed)));
}

/** Without `finished`, the page no longer has the files, and cannot import them again. */
export function Report({ report, finished }: { report: KeptReport; finished?: Finished }) {
  const { diagram } = report;
  const [isCopied, setCopied] = useState(false);
  const isRefused = report.entries.some(({ outcome }) => outcome === "refused");
  async function copy(): Promise<void> {
    await navigator.clipboard.writeText(reportText(diagram, report));
    setCopied(true);
  }

  return (
    <>
      <p>
        <strong>{diagram}</strong>: {tally(report.entries)}.{" "}
        <span className="muted">
          {isRefused ? "It can run once what was refused is mended." : finished && "It has not been run."}
        </span>
      </p>
      {finished && <Choices finished={finished} />}
      <div className="scroll">
        {groupsOf(report.entries).map(({ outcome, title, entries }) => (
          <details key={outcome} open={outcome !== "converted" || entries.length === report.entries.length}>
            <summary className="heading">
              {title} ({entries.length})
            </summary>
            <ul className="problems" aria-label={title}>
              {entries.map((entry, index) => (
                <Row key={index} entry={entry} />
              ))}
            </ul>
          </details>
        ))}
      </div>
      <footer>
        {finished && (
          <button className="button outlined" onClick={() => askForMore(finished)}>
            Add .m files…
          </button>
        )}
        <button
          className="button outlined"
          onClick={() => void copy().catch((error) => reportFailure(error, "Copying failed"))}
        >
          {isCopied ? "Copied" : "Copy as text"}
        </button>
        <span className="spacer" />
        <button className="button primary" autoFocus onClick={() => showDialog(undefined)}>
          Show the model
        </button>
      </footer>
    </>
  );
}
