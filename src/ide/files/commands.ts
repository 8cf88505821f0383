import { useDocument } from "../document/store";
import type { Command } from "../shell/command";
import { showDialog } from "../shell/dialog-store";
import { chooseFiles, chooseFolder, downloadModel } from "../shell/opening";
import { reportFailure } from "./announcing";
import { downloadZip } from "./downloading";
import { showMyModels } from "./my-models";
import { share } from "./sharing";

function command(label: string, keys: string[], perform: () => unknown): Command {
  const attempt = async () => void (await perform());
  return {
    label,
    keys,
    reach: "everywhere",
    perform: () => void attempt().catch((error) => reportFailure(error, `"${label}" failed`)),
  };
}

export const FILE_COMMANDS = {
  myModels: command("My models…", [], showMyModels),
  open: command("Open…", ["Ctrl+O"], chooseFiles),
  openFolder: command("Open a folder…", [], chooseFolder),
  importReport: command("Import report…", [], () => showDialog("import")),
  download: command("Download model", ["Ctrl+S"], downloadModel),
  downloadZip: command("Download as a zip", [], () => downloadZip(useDocument.getState().model)),
  saveToFolder: command("Save to a folder…", ["Ctrl+Shift+S"], async () =>
    (await import("./folder-saving")).saveToFolder(useDocument.getState().model),
  ),
  share: command("Share a link", [], share),
} satisfies Record<string, Command>;
