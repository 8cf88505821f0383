import { dismiss, reportFailure } from "../files/announcing";
import { type PlacedFile, placed } from "../files/reading";
import { askForFiles } from "../shell/choosing";
import { nextTask } from "../shell/next-task";
import { showExperiments, showNotice } from "../shell/workspace";
import { readResults } from "./reading";
import { addResults } from "./results";

/** Files that cannot be read leave the model and all other results alone. */
export async function importResults(files: readonly PlacedFile[]): Promise<void> {
  try {
    const results = await readResults(files);
    await nextTask();
    addResults(results);
    dismiss(({ isWarning }) => !isWarning);
    showNotice();
    showExperiments();
  } catch (error) {
    reportFailure(error, "The results could not be read");
  }
}

const importChosen = (files: File[]) => void importResults(files.map(placed));

export const chooseResultsFiles = () => askForFiles({ accept: ".csv,.json", multiple: true }, importChosen);
export const chooseResultsFolder = () => askForFiles({ webkitdirectory: true }, importChosen);
