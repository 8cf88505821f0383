import { modelOfCase } from "../../run/sweep/plan";
import type { RunRow } from "../../run/sweep/rows";
import { useBreakpoints } from "../debugger/breakpoints";
import { useProbes } from "../diagram/probes";
import { useDocument } from "../document/store";
import { announce, reportFailure } from "../files/announcing";
import { useSaving } from "../files/autosave";
import { rememberKey } from "../files/tab";
import { run } from "../run/store";
import { open } from "../shell/opening";
import { showExperiments } from "../shell/workspace";
import { goHome, noteHome } from "./home";
import { chooseResultsFolder } from "./importing";
import { changeResults, findResults, type Results } from "./results";
import { useVisit } from "./visit-store";

let isUnderWay = false;

/** The second click of a double-click would otherwise take the opened copy for the user's model. */
async function alone(move: () => Promise<void>): Promise<void> {
  if (isUnderWay) return;
  isUnderWay = true;
  try {
    await move();
  } catch (error) {
    reportFailure(error, "The model could not be opened");
  } finally {
    isUnderWay = false;
  }
}

export const openRun = (results: Results, row: RunRow) => alone(() => visitRun(results, row));
export const endVisit = () => alone(comeBack);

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
async function visitRun(results: Results, row: RunRow): Promise<void> {
  const { sweep, heading, id } = results;
  if (!sweep)
    return announce({
      text: "A runs.csv does not hold the model, so its runs cannot be opened. The sweep's folder does.",
      action: { label: "Open the folder…", perform: chooseResultsFolder },
    });
  const present = useVisit.getState().visit;
  // An edited copy becomes the model to come back to once it has been swept itself.
  const home = present && results.modelKey !== useSaving.getState().key ? present.home : await noteHome();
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

async function comeBack(): Promise<void> {
  const { visit } = useVisit.getState();
  if (!visit) return;
  const { results, home } = visit;
  // The user has chosen to run this model once, and need not be asked for each of its runs.
  if (findResults(results.id) && !useDocument.getState().isForeign) changeResults(results.id, { isForeign: false });
  if (await keepingMarks(results.modelKey === home.key, () => goHome(home))) showExperiments();
}
