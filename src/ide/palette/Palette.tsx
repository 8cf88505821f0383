import "./palette.css";
import { X } from "lucide-react";
import { type PointerEvent, useRef, useState } from "react";
import { createPortal } from "react-dom";
import { CATEGORIES } from "../../blocks/define";
import type { Point } from "../../shapes/geometry";
import { toDiagram } from "../editing/canvas";
import { IconButton } from "../shell/IconButton";
import { showDiagram } from "../shell/workspace";
import { BlockIcon } from "./BlockIcon";
import { DEFINITIONS_GROUP, type Entry, insertEntry, LIBRARY_GROUP, useEntries } from "./entries";
import { removeFromLibrary, restoreRemoved, useOwnLibrary } from "./own-library";

const DRAG_THRESHOLD = 4;

/** Dragged onto the diagram, or clicked to put the block in a free place there. */
function PaletteItem({ entry }: { entry: Entry }) {
  const { title, help, definition } = entry;
  const press = useRef<{ start: Point; isDrag: boolean }>(undefined);
  const [ghost, setGhost] = useState<Point>();

  function onPointerDown({ currentTarget, pointerId, clientX, clientY, button }: PointerEvent): void {
    if (button !== 0) return;
    currentTarget.setPointerCapture(pointerId);
    press.current = { start: { x: clientX, y: clientY }, isDrag: false };
  }

  function onPointerMove({ currentTarget, pointerId, clientX: x, clientY: y }: PointerEvent): void {
    if (!press.current || !currentTarget.hasPointerCapture(pointerId)) return;
    if (!press.current.isDrag && Math.hypot(x - press.current.start.x, y - press.current.start.y) < DRAG_THRESHOLD)
      return;
    if (!press.current.isDrag) showDiagram();
    press.current.isDrag = true;
    setGhost({ x, y });
  }

  function onPointerUp({ clientX: x, clientY: y }: PointerEvent): void {
    if (!press.current?.isDrag || !document.elementFromPoint(x, y)?.closest(".diagram")) return;
    insertEntry(entry, { at: toDiagram({ x, y }) });
  }

  function onClick(): void {
    const wasDrag = press.current?.isDrag;
    press.current = undefined;
    if (!wasDrag) insertEntry(entry);
  }

  const contents = (
    <>
      <BlockIcon definition={definition} />
      <span className="ellipsis">{title}</span>
    </>
  );
  const handlers = {
    onPointerDown,
    onPointerMove,
    onPointerUp,
    onClick,
    onLostPointerCapture: () => setGhost(undefined),
  };
  return (
    <li role="none">
      {/* Not a button by its role, since the blocks Step and Stop would pass for those that steer a run. */}
      <button role="option" aria-selected={false} className="row-button palette-item" title={help} {...handlers}>
        {contents}
      </button>
      {ghost &&
        createPortal(
          <div className="row-button palette-ghost" style={{ left: ghost.x, top: ghost.y }}>
            {contents}
          </div>,
          document.body,
        )}
    </li>
  );
}

/** Beside the list, since that may hold only its options. */
function RemoveButtons({ entries }: { entries: Entry[] }) {
  return (
    <div>
      {entries.map(({ key, title }) => (
        <IconButton
          key={key}
          label={`Remove ${title} from my library`}
          icon={X}
          onClick={() => void removeFromLibrary(title)}
        />
      ))}
    </div>
  );
}

export function Palette() {
  const [query, setQuery] = useState("");
  const removed = useOwnLibrary((library) => library.removed);
  const wanted = query.trim().toLowerCase();
  const entries = useEntries().filter(({ title, keywords }) =>
    [title, ...keywords].some((word) => word.toLowerCase().includes(wanted)),
  );
  const groups = [LIBRARY_GROUP, ...CATEGORIES, DEFINITIONS_GROUP]
    .map((name) => ({ name, members: entries.filter(({ group }) => group === name) }))
    .filter(({ members }) => members.length > 0);
  return (
    <div className="palette">
      <input
        className="input"
        type="search"
        aria-label="Search blocks"
        placeholder="Search"
        value={query}
        onChange={({ target }) => setQuery(target.value)}
      />
      <div className="scroll">
        {removed && (
          <p className="palette-removed muted">
            Removed “{removed.name}”.{" "}
            <button className="link" onClick={() => void restoreRemoved()}>
              Put it back
            </button>
          </p>
        )}
        {groups.map(({ name, members }) => (
          <div key={name}>
            <h2 className="heading">{name}</h2>
            <div className="palette-group">
              <ul role="listbox" aria-label={name}>
                {members.map((entry) => (
                  <PaletteItem key={entry.key} entry={entry} />
                ))}
              </ul>
              {name === LIBRARY_GROUP && <RemoveButtons entries={members} />}
            </div>
          </div>
        ))}
        {groups.length === 0 && <p className="empty">No block matches.</p>}
      </div>
    </div>
  );
}
