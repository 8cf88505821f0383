import { emptyModel, type ModelDocument } from "../../model/document";
import { allDiagrams } from "../../model/edits";
import { ModelError } from "../../model/problem";
import { parseModel } from "../../model/read";
import { writeModel } from "../../model/write";
import { resultsJson } from "../../run/results";
import { fetchExample } from "../document/fetch-model";
import { listStored, readStored } from "../document/storage";
import { openDocument, useDocument } from "../document/store";
import { forgetRun, run, useRun } from "../run/store";
import { resetView } from "../traces/view";
import { resetWorld } from "../world/store";
import { askForFiles, CODE_FILE, DATA_ENDINGS, DATA_FILE, textOf } from "./choosing";
import { closeFiles, useWorkspace } from "./workspace";

const FIRST_EXAMPLE = "three-servos";

/** A model that fails to load leaves the present one alone. */
async function open(load: () => ModelDocument | Promise<ModelDocument>, id?: string): Promise<boolean> {
  try {
    const model = await load();
    forgetRun();
    resetView();
    resetWorld();
    closeFiles(() => true);
    openDocument(model, id);
    const hasWorld = allDiagrams(model).some(({ blocks }) => blocks?.some(({ type }) => type === "world"));
    useWorkspace.setState({ notice: undefined, picture: hasWorld ? "world" : "diagram" });
    return true;
  } catch (error) {
    const cause = error instanceof ModelError ? error.message : `The model could not be read: ${String(error)}`;
    useWorkspace.setState({ notice: cause });
    return false;
  }
}

export const openNew = () => open(emptyModel);
export const openExample = (name: string) => open(() => fetchExample(name));
export const openStored = (id: string) => open(() => readStored(id), id);

/** Of several diagrams, the model is the one with a kernel, whose code may call the others. */
async function mainDiagram(diagrams: readonly File[]): Promise<File | undefined> {
  for (const file of diagrams) if (/"type"\s*:\s*"kernel"/.test(await textOf(file))) return file;
  return diagrams.at(0);
}

/** One model file, and any code, data and further diagrams that come with it. */
export function openFiles(files: readonly File[]): Promise<boolean> {
  return open(async () => {
    const isBeside = ({ name }: File) => CODE_FILE.test(name) || DATA_FILE.test(name);
    const diagrams = files.filter(({ name }) => name.endsWith(".tickloom.json"));
    const main = (await mainDiagram(diagrams)) ?? files.find((file) => !isBeside(file));
    if (!main)
      throw new ModelError({
        cause: "There is no model among these files.",
        cure: "Choose its .tickloom.json file too.",
      });
    const model = parseModel(await textOf(main), main.name);
    const beside = await Promise.all(
      files
        .filter((file) => file !== main && (isBeside(file) || diagrams.includes(file)))
        .map(async (file) => [file.name, await textOf(file)] as const),
    );
    return beside.length === 0 ? model : { ...model, files: { ...Object.fromEntries(beside), ...model.files } };
  });
}

export function chooseFiles(): void {
  askForFiles({ accept: `.json,.ts,.js,${DATA_ENDINGS}`, multiple: true }, (files) => void openFiles(files));
}

/** The example that the address names, or the user's latest work, or on a first visit an example, already running. */
export async function openFirstModel(): Promise<void> {
  const url = new URL(location.href);
  const example = url.searchParams.get("example");
  if (example !== null) {
    await openExample(example);
    // From the first edit on, a reload must bring back the user's copy.
    const stopWatching = useDocument.subscribe(({ isEdited }) => {
      if (!isEdited) return;
      url.searchParams.delete("example");
      history.replaceState(null, "", url);
      stopWatching();
    });
    return;
  }
  const latest = (await listStored()).at(0);
  if (latest) await openStored(latest[0]);
  else if (await openExample(FIRST_EXAMPLE)) run();
}

export function download(ending: string, pieces: Iterable<string>): void {
  const link = document.createElement("a");
  link.download = `${useDocument.getState().model.name || "model"}${ending}`;
  link.href = URL.createObjectURL(
    new Blob([...pieces], { type: ending.endsWith(".csv") ? "text/csv" : "application/json" }),
  );
  link.click();
  URL.revokeObjectURL(link.href);
}

export function downloadModel(): void {
  download(".tickloom.json", [writeModel(useDocument.getState().model)]);
}

export function downloadResults(): void {
  const { progress, record } = useRun.getState();
  if (progress && record) download(".results.json", resultsJson(progress, record));
}
