import type { Command } from "../shell/command";
import { chooseFiles, downloadModel } from "../shell/opening";

export const FILE_COMMANDS = {
  open: { label: "Open…", keys: ["Ctrl+O"], reach: "everywhere", perform: chooseFiles },
  download: { label: "Download model", keys: ["Ctrl+S"], reach: "everywhere", perform: downloadModel },
} satisfies Record<string, Command>;
