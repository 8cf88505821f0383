import type { DragEvent } from "react";
import { DATA_FILE } from "../../model/folder";
import { placed } from "../files/reading";
import { overlayFiles } from "../traces/overlaying";
import { openDropped, openFiles, openSweep } from "./opening";
import { useWorkspace } from "./workspace";

const isMeantAsRuns = ({ name }: File) => useWorkspace.getState().isExperimenting || /(^|\.)runs\.csv$/.test(name);

/** For `dragover` and `drop`, anywhere on the page: a sweep is shown, data is laid over a plot, and all else opened. */
export function takeFiles(event: DragEvent): void {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  if (event.type !== "drop") return;
  const files = [...event.dataTransfer.files];
  const plot = (event.target as Element).closest(".track.plot")?.getAttribute("data-track") ?? undefined;
  const entries = [...event.dataTransfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (entries.some(({ isDirectory }) => isDirectory)) void openDropped(entries);
  else if (files.length === 1 && DATA_FILE.test(files[0].name) && isMeantAsRuns(files[0]))
    void openSweep(files.map(placed));
  else if (files.every(({ name }) => DATA_FILE.test(name))) void overlayFiles(files, plot);
  else void openFiles(files);
}
