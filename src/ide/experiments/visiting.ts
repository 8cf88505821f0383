import { modelOfCase } from "../../run/sweep/plan";
import type { RunRow } from "../../run/sweep/rows";
import { useBreakpoints } from "../debugger/breakpoints";
import { useProbes } from "../diagram/probes";
import { useDocument } from "../document/store";
import { announce } from "../files/announcing";
import { rememberKey } from "../files/tab";
import { run } from "../run/store";
import { open } from "../shell/opening";
import { showExperiments } from "../shell/workspace";
import { goHome, noteHome } from "./home";
import { chooseResultsFolder } from "./importing";
import { changeResults, findResults, type Results } from "./results";
import { useVisit } from "./visit-store";

/** Breakpoints and plotted wires stay across a change between two states of one model. */
async function keepingMarks(isSameModel: boolean, change: () => Promise<boolean>): Promise<boolean> {
  const [breakpoints, probes] = [useBreakpoints.getState(), useProbes.getState()];
  const hasChanged = await change();
  if (hasChanged && isSameModel) {
    useBreakpoints.setState(breakpoints);
    useProbes.setState(probes);
  }
  return hasChanged;
}

/** Opens a copy of the model as it was swept. The copy is saved, as a model of its own, only if it is edited. */
export async function openRun(results: Results, row: RunRow): Promise<void> {
  const { sweep, heading, id } = results;
  if (!sweep)
    return announce({
      text: "A runs.csv does not hold the model, so its runs cannot be opened. The sweep's folder does.",
      action: { label: "Open the folder…", perform: chooseResultsFolder },
    });
  const present = useVisit.getState().visit;
  const home = present && !useDocument.getState().isEdited ? present.home : await noteHome();
  const name = `${sweep.model.name || "Untitled"}, run ${row.index + 1}`;
  const model = { ...modelOfCase(sweep.model, heading.parameters, row), name };
  const { isForeign } = results;
  const load = () => ({ model, isForeign, stopTime: sweep.plan.stopTime, source: home.source });
  if (!(await keepingMarks(results.modelKey === home.key, () => open(load)))) return;
  // A reload must bring back the user's own model.
  rememberKey(home.key);
  useVisit.setState({ visit: { results, row, home } });
  changeResults(id, { lastOpened: row.index });
  if (!isForeign) run();
}

export async function endVisit(): Promise<void> {
  const { visit } = useVisit.getState();
  if (!visit) return;
  const { results, home } = visit;
  // The user has chosen to run this model once, and need not be asked for each of its runs.
  if (findResults(results.id) && !useDocument.getState().isForeign) changeResults(results.id, { isForeign: false });
  if (await keepingMarks(results.modelKey === home.key, () => goHome(home))) showExperiments();
}
