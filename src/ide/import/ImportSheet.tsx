import "./import.css";
import { CircleAlert, Workflow } from "lucide-react";
import { formatProblem } from "../../model/problem";
import { useDocument } from "../document/store";
import { useSaving } from "../files/autosave";
import { showDialog } from "../shell/dialog-store";
import { chooseFiles, chooseFolder } from "../shell/opening";
import { abandonImport, type Request, startImport, useImport } from "./importing";
import { keptReport } from "./kept-report";
import { Report } from "./Report";

function Choice({ request }: { request: Request }) {
  return (
    <>
      <p>There are several diagrams. Which is to be opened?</p>
      <ul className="scroll" aria-label="Diagrams">
        {request.diagrams?.map((diagram) => (
          <li key={diagram}>
            <button className="row-button" onClick={() => startImport({ ...request, diagram, setup: undefined })}>
              <Workflow className="muted" />
              {diagram}
            </button>
          </li>
        ))}
      </ul>
    </>
  );
}

function Invitation() {
  return (
    <>
      <p>
        There is no report for this model. To import one, open or drop a TrueTime project: its folder, a zip of that, or
        a .slx or .mdl file together with its .m files.
      </p>
      <footer>
        <button className="button outlined" onClick={chooseFiles}>
          Open files…
        </button>
        <button className="button outlined" onClick={chooseFolder}>
          Open a folder…
        </button>
      </footer>
    </>
  );
}

export default function ImportSheet() {
  const { pending, finished } = useImport();
  const documentId = useDocument(({ id }) => id);
  const current = finished?.documentId === documentId ? finished : undefined;
  const modelKey = useSaving(({ key }) => key);
  if (!pending) {
    const report = current ? { ...current.imported, diagram: current.diagram } : keptReport(modelKey);
    return report ? <Report report={report} finished={current} /> : <Invitation />;
  }
  if (pending.kind === "choice") return <Choice request={pending.request} />;
  const { request } = pending;
  const leave = current?.source === request.source ? abandonImport : () => showDialog(undefined);
  if (pending.kind === "working")
    return (
      <>
        <p aria-live="polite">Importing{request.diagram && ` ${request.diagram}`}…</p>
        <footer>
          <progress aria-label="Importing" />
          <button className="button outlined" onClick={leave}>
            Cancel
          </button>
        </footer>
      </>
    );
  return (
    <>
      <div className="scroll" role="alert">
        {pending.problems.map((found, index) => (
          <p key={index} className="import-fault">
            <CircleAlert className="error" />
            {formatProblem(found)}
          </p>
        ))}
      </div>
      <footer>
        <span className="muted spacer">The open model is as it was.</span>
        {(request.diagrams?.length ?? 0) > 1 && (
          <button
            className="button outlined"
            onClick={() => useImport.setState({ pending: { kind: "choice", request } })}
          >
            Choose another diagram
          </button>
        )}
        <button className="button outlined" onClick={leave}>
          Back
        </button>
      </footer>
    </>
  );
}
