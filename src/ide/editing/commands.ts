import { deleteAndHeal } from "../document/actions";
import { useDocument } from "../document/store";
import { saveSelectionToLibrary } from "../palette/own-library";
import type { Command } from "../shell/command";
import { showDiagram, showNotice } from "../shell/workspace";
import { live } from "./canvas";
import { copySelection, duplicateSelection, pasteFromClipboard } from "./clipboard";
import { connectSelection } from "./connecting";
import { openPopup } from "./popups";

/** Its checks bring the parsers, which are not part of the first load. */
const grouping = () => import("./grouping");

function onDiagram(label: string, keys: string[], action: () => unknown): Command {
  const perform = () => {
    showDiagram();
    void action();
  };
  return { label, keys, reach: "diagram", perform };
}

function renameSelection(): void {
  const { blocks } = useDocument.getState().selection;
  if (blocks.size === 1) openPopup({ kind: "rename", id: [...blocks][0] });
  else showNotice("Select one block to rename.");
}

export const EDITING_COMMANDS = {
  // On many keyboards the slash needs Shift.
  quickInsert: onDiagram("Add a block…", ["/", "Shift+/"], () => openPopup({ kind: "insert", at: live.pointer })),
  connect: onDiagram("Connect…", ["C"], connectSelection),
  rename: onDiagram("Rename", ["F2"], renameSelection),
  cut: { ...onDiagram("Cut", ["Ctrl+X"], () => copySelection({ cuts: true })), isBrowserKey: true },
  copy: { ...onDiagram("Copy", ["Ctrl+C"], copySelection), isBrowserKey: true },
  paste: { ...onDiagram("Paste", ["Ctrl+V"], pasteFromClipboard), isBrowserKey: true },
  duplicate: onDiagram("Duplicate", ["Ctrl+D"], duplicateSelection),
  deleteAndHeal: onDiagram("Delete and heal the wire", ["Shift+Delete", "Shift+Backspace"], deleteAndHeal),
  group: onDiagram("Group into a subsystem", ["Ctrl+G"], async () => (await grouping()).groupSelection()),
  ungroup: onDiagram("Ungroup the subsystem", ["Ctrl+Shift+G"], async () => (await grouping()).ungroupSelection()),
  saveToLibrary: onDiagram("Save to my library", [], saveSelectionToLibrary),
} satisfies Record<string, Command>;
