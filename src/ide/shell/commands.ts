import type { StepUnit } from "../../run/debug/positions";
import { step } from "../debugger/store";
import { deleteSelection, nudgeSelection, selectAll } from "../document/actions";
import { goTo, redo, undo, useDocument } from "../document/store";
import { pause, run, stop, useRun } from "../run/store";
import { ARRANGING_COMMANDS } from "../diagram/commands";
import { EDITING_COMMANDS } from "../editing/commands";
import { FILE_COMMANDS } from "../files/commands";
import { showHelp, toggleHelp } from "../help/store";
import { RESULT_COMMANDS } from "../report/commands";
import type { Command } from "./command";
import { showDialog, useDialog } from "./dialog-store";
import { openNew } from "./opening";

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

const RUN_COMMANDS = {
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
  stop: { label: "Stop the run", keys: [], reach: "everywhere", perform: stop },
} satisfies Record<string, Command>;

const EDIT_COMMANDS = {
  undo: { label: "Undo", keys: ["Ctrl+Z"], reach: "outside text", perform: undo },
  redo: { label: "Redo", keys: ["Ctrl+Y", "Ctrl+Shift+Z"], reach: "outside text", perform: redo },
  selectAll: { label: "Select all", keys: ["Ctrl+A"], reach: "diagram", perform: selectAll },
  remove: { label: "Delete", keys: ["Delete", "Backspace"], reach: "diagram", perform: deleteSelection },
  ...EDITING_COMMANDS,
  find: { label: "Find…", keys: ["Ctrl+F"], reach: "outside text", perform: () => showDialog("find") },
} satisfies Record<string, Command>;

const ARRANGE_COMMANDS = {
  ...ARRANGING_COMMANDS,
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

const MODEL_COMMANDS = {
  startNew: { label: "New model", keys: [], reach: "everywhere", perform: () => void openNew() },
  examples: { label: "Examples…", keys: [], reach: "everywhere", perform: () => showDialog("gallery") },
  ...FILE_COMMANDS,
} satisfies Record<string, Command>;

const HELP_COMMANDS = {
  manual: { label: "Help: the manual", keys: ["F1"], reach: "everywhere", perform: toggleHelp },
  tutorial: { label: "Tutorial", keys: [], reach: "everywhere", perform: () => showHelp("tutorial") },
  palette: { label: "All commands…", keys: ["Ctrl+K"], reach: "everywhere", perform: () => showDialog("commands") },
  shortcuts: {
    label: "Keys and gestures",
    keys: ["?", "Shift+?"],
    reach: "outside text",
    perform: () => showDialog("shortcuts"),
  },
} satisfies Record<string, Command>;

/** As the menu has them. */
export const COMMAND_GROUPS = {
  Model: MODEL_COMMANDS,
  Results: RESULT_COMMANDS,
  Edit: EDIT_COMMANDS,
  Arrange: ARRANGE_COMMANDS,
  Run: RUN_COMMANDS,
  Help: HELP_COMMANDS,
};

export const COMMANDS = {
  ...MODEL_COMMANDS,
  ...RESULT_COMMANDS,
  ...RUN_COMMANDS,
  ...EDIT_COMMANDS,
  ...ARRANGE_COMMANDS,
  ...HELP_COMMANDS,
};

export function onThisKeyboard(keys: string): string {
  return navigator.userAgent.includes("Mac") ? keys.replaceAll("Ctrl+", "⌘") : keys;
}

const KEY_NAMES: Record<string, string> = {
  " ": "Space",
  Escape: "Esc",
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowUp: "↑",
  ArrowDown: "↓",
};

export function keyLabel({ keys: [first = ""] }: Command): string {
  return onThisKeyboard(KEY_NAMES[first] ?? first);
}

function chordOf({ ctrlKey, metaKey, shiftKey, altKey, key, code }: KeyboardEvent): string {
  // With Shift or Alt, these two keys give other characters.
  const plain = shiftKey || altKey ? { Period: ".", Comma: "," }[code] : undefined;
  const name = plain ?? (key.length === 1 ? key.toUpperCase() : key);
  return `${ctrlKey || metaKey ? "Ctrl+" : ""}${altKey ? "Alt+" : ""}${shiftKey ? "Shift+" : ""}${name}`;
}

export function reaches({ reach }: Command, target: Element): boolean {
  if (reach === "everywhere") return true;
  // A dialog that is still being fetched has not taken the focus yet.
  if (useDialog.getState().shown) return false;
  if (target.closest("input, textarea, select, .monaco-editor, .help, [role=menu], [role=dialog]")) return false;
  const isDiagramShown = document.querySelector(".diagram")?.checkVisibility({ visibilityProperty: true }) === true;
  return (
    reach === "outside text" ||
    (isDiagramShown &&
      !target.closest(".dock-bottom, .dock-code, .dock-world, .files, .table-field, .net-view, [role=separator]"))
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
      if (command.isBrowserKey || !reaches(command, event.target)) return;
      // Tabs and menu buttons have their own use for the arrows.
      if (chord.startsWith("Arrow") && event.target.closest("[role=tab], [aria-haspopup]")) return;
      event.preventDefault();
      event.stopPropagation();
      // Leaving a field commits what has been typed in it.
      if (event.target.closest(".inspector, .experiments")) event.target.blur();
      command.perform();
    },
    { capture: true },
  );
}
