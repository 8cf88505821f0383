import { create } from "zustand";
import type { Imported } from "../../import/report";
import type { ModelDocument } from "../../model/document";
import { problem, type Problem } from "../../model/problem";
import type { ImportCommand, ImportReport } from "../../run/protocol";
import { useDocument } from "../document/store";
import { useSaving } from "../files/autosave";
import type { PlacedFile } from "../files/reading";
import { Sandbox } from "../run/sandbox";
import { showDialog, useDialog } from "../shell/dialog-store";
import { keepReport } from "./kept-report";
import { type ImportSource, looseFiles, sourceOf } from "./source";

export interface Request {
  source: ImportSource;
  /** False if the model did not open. */
  open: (load: () => Promise<ModelDocument>) => Promise<boolean>;
  /** All that there are to choose from, once that is known. */
  diagrams?: string[];
  diagram?: string;
  setup?: string;
}

export interface Finished extends Request {
  diagram: string;
  imported: Imported;
  /** Of the open document that it became. */
  documentId: string;
}

/** An import that has not given a model. It lasts while the dialog is open. */
type Pending =
  | { kind: "working"; request: Request; cancel: () => void }
  | { kind: "choice"; request: Request }
  | { kind: "failed"; request: Request; problems: Problem[] };

export const useImport = create<{ pending?: Pending; finished?: Finished }>(() => ({}));

export function abandonImport(): void {
  const { pending } = useImport.getState();
  if (pending?.kind === "working") pending.cancel();
  useImport.setState({ pending: undefined });
}

useDialog.subscribe(({ shown }) => shown !== "import" && abandonImport());

async function conclude(request: Request, report: ImportReport): Promise<void> {
  if (report.kind === "failed") return useImport.setState({ pending: { ...report, request } });
  const diagrams = report.diagrams ?? request.diagrams;
  if (report.kind === "choice")
    return useImport.setState({ pending: { kind: "choice", request: { ...request, diagrams } } });
  const { diagram, imported } = report;
  // If it does not open, the page says why.
  if (!(await request.open(() => Promise.resolve(imported.model)))) return showDialog(undefined);
  const finished = { ...request, diagrams, diagram, imported, documentId: useDocument.getState().id };
  keepReport(useSaving.getState().key, { ...imported, diagram });
  useImport.setState({ pending: undefined, finished });
}

/** The open model stays until the new one is whole. */
export function startImport(request: Request): void {
  abandonImport();
  const sandbox = new Sandbox<ImportCommand<ImportSource>, ImportReport>(() => import("virtual:import-worker"));
  sandbox.onReport = (report) => {
    sandbox.terminate();
    void conclude(request, report);
  };
  sandbox.onFault = ({ reason, cure }) =>
    sandbox.onReport({ kind: "failed", problems: [problem({ cause: `The import broke off: ${reason}.`, cure })] });
  const cancel = () => {
    sandbox.onReport = () => {};
    sandbox.terminate();
  };
  sandbox.send({ kind: "import", files: request.source, diagram: request.diagram, setup: request.setup });
  useImport.setState({ pending: { kind: "working", request, cancel } });
  showDialog("import");
}

/** Imports again, with these files beside the diagram. */
export function addFiles(finished: Finished, files: readonly PlacedFile[]): void {
  const home = finished.diagram.slice(0, finished.diagram.lastIndexOf("/") + 1);
  const added = looseFiles(files.map(([path, file]) => [home + path, file]));
  startImport({ ...finished, source: { ...finished.source, loose: [...finished.source.loose, ...added] } });
}

/** False if the files are not a Simulink diagram's, and are left to be opened as a model. */
export async function importIfMeant(files: readonly PlacedFile[], open: Request["open"]): Promise<boolean> {
  const { finished } = useImport.getState();
  const isReportShown = useDialog.getState().shown === "import" && finished?.documentId === useDocument.getState().id;
  const isCode = files.every(([path]) => path.endsWith(".m"));
  const source = await sourceOf(files);
  if (source) startImport({ source, open });
  else if (isCode && isReportShown) addFiles(finished, files);
  else return false;
  return true;
}
