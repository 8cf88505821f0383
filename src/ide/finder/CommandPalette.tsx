import { useMemo } from "react";
import { useDocument } from "../document/store";
import { useExamples } from "../gallery/examples";
import { entriesNow, insertEntry } from "../palette/entries";
import type { Command } from "../shell/command";
import { COMMANDS, keyLabel } from "../shell/commands";
import { openExample } from "../shell/opening";
import { openFile } from "../shell/workspace";
import { type Choice, ranked } from "./choices";
import { Finder } from "./Finder";
import { foundInModel } from "./model-choices";

export function CommandPalette() {
  const examples = useExamples();
  const files = useDocument(({ model }) => model.files);
  const choices = useMemo(
    (): Choice[] => [
      ...Object.values<Command>(COMMANDS).map((command) => ({
        title: command.label,
        detail: keyLabel(command),
        perform: command.perform,
      })),
      ...Object.keys(files ?? {}).map((file) => ({
        title: file,
        detail: "Open the file",
        perform: () => openFile(file),
      })),
      ...entriesNow().map((entry) => ({
        title: `Add ${entry.title}`,
        detail: entry.group,
        keywords: [entry.title, ...entry.keywords],
        perform: () => insertEntry(entry),
      })),
      ...foundInModel("").map((block) => ({ ...block, detail: `Go to ${block.detail}` })),
      ...examples.map(({ name, title }) => ({ title, detail: "Example", perform: () => void openExample(name) })),
    ],
    [examples, files],
  );
  return <Finder label="Command" placeholder="What do you want to do?" search={(query) => ranked(choices, query)} />;
}
