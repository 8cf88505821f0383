import type { StepUnit } from "../../run/debug/positions";
import { step } from "../debugger/store";
import { deleteSelection, nudgeSelection, selectAll } from "../document/actions";
import { goTo, redo, undo, useDocument } from "../document/store";
import { pause, run, useRun } from "../run/store";
import { ARRANGING_COMMANDS } from "../diagram/commands";
import { EDITING_COMMANDS } from "../editing/commands";
import { FILE_COMMANDS } from "../files/commands";
import type { Command } from "./command";

function nudge(direction: string, across: number, down: number): Command {
  return {
    label: `Move ${direction.toLowerCase()}`,
    keys: [`Arrow${direction}`],
    reach: "diagram",
    perform: () => nudgeSelection(across, down),
  };
}

function stepping(label: string, keys: string, direction: 1 | -1, unit: StepUnit): Command {
  return { label, keys: [keys], reach: "outside text", perform: () => void step(direction, unit) };
}

export const COMMANDS = {
  runOrPause: {
    label: "Run or pause",
    keys: ["Ctrl+Enter"],
    reach: "everywhere",
    perform: () => (useRun.getState().progress?.status === "running" ? pause() : run()),
  },
  step: stepping("Step", ".", 1, "transition"),
  stepBack: stepping("Step back", ",", -1, "transition"),
  stepInstant: stepping("Step an instant", "Shift+.", 1, "instant"),
  stepInstantBack: stepping("Step back an instant", "Shift+,", -1, "instant"),
  stepMessage: stepping("Step a message", "Alt+.", 1, "message"),
  stepMessageBack: stepping("Step back a message", "Alt+,", -1, "message"),
  ...FILE_COMMANDS,
  ...EDITING_COMMANDS,
  ...ARRANGING_COMMANDS,
  undo: { label: "Undo", keys: ["Ctrl+Z"], reach: "outside text", perform: undo },
  redo: { label: "Redo", keys: ["Ctrl+Y", "Ctrl+Shift+Z"], reach: "outside text", perform: redo },
  selectAll: { label: "Select all", keys: ["Ctrl+A"], reach: "diagram", perform: selectAll },
  remove: { label: "Delete", keys: ["Delete", "Backspace"], reach: "diagram", perform: deleteSelection },
  moveLeft: nudge("Left", -1, 0),
  moveRight: nudge("Right", 1, 0),
  moveUp: nudge("Up", 0, -1),
  moveDown: nudge("Down", 0, 1),
  goUp: {
    label: "Leave the subsystem",
    keys: ["Escape"],
    reach: "diagram",
    perform: () => goTo(useDocument.getState().address.slice(0, -1)),
  },
} satisfies Record<string, Command>;

export function keyLabel({ keys }: Command): string {
  return navigator.userAgent.includes("Mac") ? keys[0].replace("Ctrl+", "⌘") : keys[0];
}

function chordOf({ ctrlKey, metaKey, shiftKey, altKey, key, code }: KeyboardEvent): string {
  // With Shift or Alt, these two keys give other characters.
  const plain = shiftKey || altKey ? { Period: ".", Comma: "," }[code] : undefined;
  const name = plain ?? (key.length === 1 ? key.toUpperCase() : key);
  return `${ctrlKey || metaKey ? "Ctrl+" : ""}${altKey ? "Alt+" : ""}${shiftKey ? "Shift+" : ""}${name}`;
}

function reaches({ reach }: Command, target: Element): boolean {
  if (reach === "everywhere") return true;
  if (target.closest("input, textarea, select, .monaco-editor, [role=menu], [role=dialog]")) return false;
  const isDiagramShown = document.querySelector(".diagram")?.checkVisibility({ visibilityProperty: true }) === true;
  return (
    reach === "outside text" ||
    (isDiagramShown && !target.closest(".dock-bottom, .dock-code, .table-field, .net-view, [role=separator]"))
  );
}

export function listenForShortcuts(): void {
  // In the capture phase, since the code editor has its own use for Ctrl+Enter.
  addEventListener(
    "keydown",
    (event) => {
      const chord = chordOf(event);
      const command = Object.values<Command>(COMMANDS).find(({ keys }) => keys.includes(chord));
      if (!command || !(event.target instanceof HTMLElement || event.target instanceof SVGElement)) return;
      if (!reaches(command, event.target)) return;
      // Tabs and menu buttons have their own use for the arrows.
      if (chord.startsWith("Arrow") && event.target.closest("[role=tab], [aria-haspopup]")) return;
      event.preventDefault();
      event.stopPropagation();
      // Leaving a field commits what has been typed in it.
      if (event.target.closest(".inspector")) event.target.blur();
      command.perform();
    },
    { capture: true },
  );
}
