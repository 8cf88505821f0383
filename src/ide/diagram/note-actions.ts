import { create } from "zustand";
import { addNote, changeNote, removeNote } from "../../model/arranging";
import type { Position } from "../../model/document";
import type { Edit } from "../../model/edits";
import { snap } from "../../shapes/geometry";
import { applyEdit, select, useDocument } from "../document/store";
import { live, toDiagram, visibleBox } from "../editing/canvas";

/** Where a new note is being typed. It enters the model with its text, so that adding it is one undo. */
export const useNewNote = create<{ position?: Position }>(() => ({}));

const shownRef = () => useDocument.getState().outline.ref;
const apply = (edit: Edit, gesture?: string) => applyEdit(edit, { isCosmetic: true, gesture });

export function selectNote(note: number): void {
  useDocument.setState({ selection: { blocks: new Set(), wires: new Set(), note } });
}

export function beginNote(): void {
  const view = visibleBox();
  const middle = { x: view.x + view.width / 2, y: view.y + view.height / 2 };
  const { x, y } = live.pointer ? toDiagram(live.pointer) : middle;
  useNewNote.setState({ position: [snap(x), snap(y)] });
}

export function finishNewNote(text: string): void {
  const { position } = useNewNote.getState();
  useNewNote.setState({ position: undefined });
  if (!position || text === "") return;
  const index = useDocument.getState().outline.diagram.notes?.length ?? 0;
  apply(addNote(shownRef(), { text, position }));
  selectNote(index);
}

export function rewriteNote(index: number, text: string): void {
  if (text === "") deleteNote(index);
  else apply(changeNote(shownRef(), index, { text }));
}

export function deleteNote(index: number): void {
  apply(removeNote(shownRef(), index));
  select();
}

export function shiftNote(index: number, across: number, down: number, gesture?: string): void {
  const [x, y] = useDocument.getState().outline.diagram.notes?.[index]?.position ?? [0, 0];
  if (across !== 0 || down !== 0) apply(changeNote(shownRef(), index, { position: [x + across, y + down] }), gesture);
}
