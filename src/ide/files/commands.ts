import { useDocument } from "../document/store";
import { type Command, command } from "../shell/command";
import { showDialog } from "../shell/dialog-store";
import { chooseFiles, chooseFolder } from "../shell/opening";
import { downloadModel, downloadZip } from "./downloading";
import { share } from "./sharing";

export const FILE_COMMANDS = {
  myModels: command("My models…", [], async () => (await import("./my-models")).showMyModels()),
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
