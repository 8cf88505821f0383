import { create } from "zustand";
import type { ModelDocument } from "../../model/document";
import type { Plan } from "../../run/sweep/plan";
import type { Heading, RunRow } from "../../run/sweep/rows";
import { runsCsv } from "../../run/sweep/runs-csv";
import { announce, dismiss } from "../files/announcing";
import { downloadBlob } from "../files/downloading";
import { nextTask } from "../shell/next-task";

/** Results that took less are quicker to make again than to be asked about. */
const PRECIOUS_SECONDS = 10;
/** Some thousands of rows are written at a time, so that the page stays awake. */
const PIECES_PER_TASK = 30;

/** What one sweep found. It is kept, whichever model is open, until it is discarded or the page is closed. */
export interface Results {
  id: number;
  /** The experiment, folder or file. */
  title: string;
  madeAt: Date;
  heading: Heading;
  /** In the order of the plan. */
  rows: RunRow[];
  /** What its runs are repeated from. A runs.csv alone has none. */
  sweep?: { model: ModelDocument; plan: Plan };
  /** The key in the store of the model that was swept here. Results from files have none. */
  modelKey?: string;
  /** Its model came from outside, and the user has not yet chosen to run it. */
  isForeign: boolean;
  /** Whether a file has all its rows. */
  isSaved: boolean;
  warning?: string;
  lastOpened?: number;
}

/** The newest first. */
export const useResults = create<{ all: Results[]; shownId: number | undefined }>(() => ({
  all: [],
  shownId: undefined,
}));

let lastId = 0;

export const findResults = (id: number | undefined) => useResults.getState().all.find((each) => each.id === id);

export function addResults(results: Omit<Results, "id" | "madeAt">): number {
  const id = ++lastId;
  useResults.setState(({ all }) => ({ all: [{ ...results, id, madeAt: new Date() }, ...all], shownId: id }));
  return id;
}

export function changeResults(id: number, change: Partial<Results>): void {
  useResults.setState(({ all }) => ({ all: all.map((each) => (each.id === id ? { ...each, ...change } : each)) }));
}

export function discardResults(results: Results): void {
  const others = useResults.getState().all.filter(({ id }) => id !== results.id);
  useResults.setState({ all: others, shownId: others.at(0)?.id });
  function restore(): void {
    useResults.setState(({ all }) => ({ all: [results, ...all].sort((a, b) => b.id - a.id), shownId: results.id }));
    dismiss(({ action }) => action?.perform === restore);
  }
  announce({
    text: `The results of "${results.title}" are discarded.`,
    action: { label: "Bring them back", perform: restore },
  });
}

export async function downloadRuns({ id, title, heading, rows }: Results): Promise<void> {
  const pieces: string[] = [];
  for (const piece of runsCsv(heading, rows)) if (pieces.push(piece) % PIECES_PER_TASK === 0) await nextTask();
  downloadBlob(
    title.replace(/\.?runs\.csv$|\.csv$/i, "") || "sweep",
    ".runs.csv",
    new Blob(pieces, { type: "text/csv" }),
  );
  // Rows that have come in the meantime are not in the file.
  if (findResults(id)?.rows === rows) changeResults(id, { isSaved: true });
}

export function holdsPreciousResults(): boolean {
  const secondsOf = (rows: RunRow[]) => rows.reduce((sum, { wallSeconds }) => sum + wallSeconds, 0);
  return useResults.getState().all.some(({ isSaved, rows }) => !isSaved && secondsOf(rows) > PRECIOUS_SECONDS);
}
