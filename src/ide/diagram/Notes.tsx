import { useReactFlow, ViewportPortal } from "@xyflow/react";
import { type KeyboardEvent, memo, type PointerEvent, useEffect, useRef, useState } from "react";
import type { Note, Position } from "../../model/document";
import { snap } from "../../shapes/geometry";
import { select, useDocument } from "../document/store";
import { followDrag } from "./dragging";
import { finishNewNote, rewriteNote, selectNote, shiftNote, useNewNote } from "./note-actions";
import { NoteButton } from "./NoteButton";

const UNMOVED: Position = [0, 0];

function NoteEditor({ text, onDone }: { text: string; onDone: (text: string) => void }) {
  const field = useRef<HTMLTextAreaElement>(null);
  useEffect(() => {
    // After a menu that has just closed has given the focus back.
    const timer = setTimeout(() => {
      field.current?.focus({ preventScroll: true });
      field.current?.select();
    });
    return () => clearTimeout(timer);
  }, []);

  function onKeyDown(event: KeyboardEvent<HTMLTextAreaElement>): void {
    const { key, shiftKey, nativeEvent, currentTarget } = event;
    if (nativeEvent.isComposing || (key !== "Escape" && (key !== "Enter" || shiftKey))) return;
    event.preventDefault();
    if (key === "Escape") currentTarget.value = text;
    currentTarget.parentElement?.focus({ preventScroll: true });
  }
  return (
    <textarea
      ref={field}
      aria-label="Text of the note"
      placeholder="Type a note"
      defaultValue={text}
      onKeyDown={onKeyDown}
      onBlur={({ currentTarget }) => onDone(currentTarget.value.trim())}
    />
  );
}

function NoteCard({ note: { text, position, action }, index }: { note: Note; index: number }) {
  const { getZoom } = useReactFlow();
  const isSelected = useDocument(({ selection }) => selection.note === index);
  const [isEditing, setEditing] = useState(false);
  const [shift, setShift] = useState(UNMOVED);

  function onPointerDown(start: PointerEvent): void {
    if (start.target instanceof Element && start.target.closest("button, textarea")) return;
    selectNote(index);
    let moved = UNMOVED;
    followDrag(start, {
      onMove({ clientX, clientY }) {
        moved = [snap((clientX - start.clientX) / getZoom()), snap((clientY - start.clientY) / getZoom())];
        setShift(moved);
      },
      onEnd(isDropped) {
        setShift(UNMOVED);
        if (isDropped) shiftNote(index, ...moved);
      },
    });
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== "Enter" || event.target !== event.currentTarget) return;
    event.preventDefault();
    setEditing(true);
  }

  function onEdited(edited: string): void {
    setEditing(false);
    if (edited !== text) rewriteNote(index, edited);
  }

  return (
    <div
      className={`canvas-note nopan nokey ${isSelected ? "selected" : ""}`}
      style={{ left: position[0] + shift[0], top: position[1] + shift[1] }}
      role="note"
      aria-label="Note"
      tabIndex={0}
      onFocus={({ target, currentTarget }) => target === currentTarget && selectNote(index)}
      onPointerDown={onPointerDown}
      onKeyDown={onKeyDown}
      onDoubleClick={({ target }) => target instanceof Element && !target.closest("button") && setEditing(true)}
    >
      {isEditing ? <NoteEditor text={text} onDone={onEdited} /> : <p>{text}</p>}
      {action && <NoteButton action={action} />}
    </div>
  );
}

/** React Flow knows nothing of notes, so it does not say when a click on the canvas has left one. */
function deselectNote({ target }: Event): void {
  const isOnCanvas = target instanceof Element && target.matches(".diagram .react-flow__pane");
  if (isOnCanvas && useDocument.getState().selection.note !== undefined) select();
}

export const Notes = memo(function Notes() {
  const notes = useDocument(({ outline }) => outline.diagram.notes);
  const place = useDocument(({ id, address }) => JSON.stringify([id, address]));
  const newPosition = useNewNote(({ position }) => position);
  useEffect(() => {
    addEventListener("pointerdown", deselectNote, { capture: true });
    return () => removeEventListener("pointerdown", deselectNote, { capture: true });
  }, []);
  return (
    <ViewportPortal>
      {notes?.map((note, index) => (
        <NoteCard key={`${place} ${index}`} note={note} index={index} />
      ))}
      {newPosition && (
        <div
          className="canvas-note nopan nokey selected"
          style={{ left: newPosition[0], top: newPosition[1] }}
          tabIndex={-1}
        >
          <NoteEditor text="" onDone={finishNewNote} />
        </div>
      )}
    </ViewportPortal>
  );
});
