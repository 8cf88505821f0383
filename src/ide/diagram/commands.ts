import type { Outline } from "../../compile/outline";
import { resetRoutesOf, setCorners } from "../../model/arranging";
import { type Edit, inSequence } from "../../model/edits";
import { applyEdit, type Selection, useDocument } from "../document/store";
import type { Command } from "../shell/command";
import { tidying, turning } from "./arrange";
import { loadLayout } from "./auto-layout";
import { fitDiagram } from "./fitting";
import { beginNote } from "./note-actions";
import { plotSelectedWires } from "./plotting";

function arranging(label: string, key: string, editOf: (outline: Outline, selection: Selection) => Edit): Command {
  function perform(): void {
    const { outline, selection } = useDocument.getState();
    applyEdit(editOf(outline, selection), { isCosmetic: true });
  }
  return { label, keys: [key], reach: "diagram", perform };
}

const TIDY = arranging("Tidy", "Shift+T", (outline, { blocks }) => tidying(outline, blocks));

export const ARRANGING_COMMANDS = {
  flip: arranging("Flip", "Ctrl+I", (outline, { blocks }) => turning(outline, blocks, 2)),
  rotate: arranging("Rotate", "R", (outline, { blocks }) => turning(outline, blocks, 1)),
  tidy: { ...TIDY, perform: () => void loadLayout().then(TIDY.perform) },
  resetRoute: arranging("Reset the route", "Shift+R", ({ ref }, { blocks, wires }) =>
    inSequence(resetRoutesOf(ref, blocks), ...[...wires].map((index) => setCorners(ref, index, []))),
  ),
  addNote: { label: "Add a note", keys: ["N"], reach: "diagram", perform: beginNote },
  plotWire: { label: "Plot the wire", keys: ["P"], reach: "diagram", perform: plotSelectedWires },
  measureWire: {
    label: "Measure the wire",
    keys: ["M"],
    reach: "diagram",
    perform: () => void import("../metrics/actions").then(({ measureSelectedWires }) => measureSelectedWires()),
  },
  // The key is only shown from here. It acts when it is let go: see space-key.ts.
  fit: { label: "Fit the diagram", keys: ["Space"], reach: "diagram", perform: fitDiagram },
} satisfies Record<string, Command>;
