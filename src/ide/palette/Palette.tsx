import "./palette.css";
import { useReactFlow } from "@xyflow/react";
import { type PointerEvent, useRef, useState } from "react";
import { createPortal } from "react-dom";
import { type BlockDefinition, CATEGORIES } from "../../blocks/define";
import { BLOCKS } from "../../blocks/registry";
import type { Values } from "../../model/document";
import type { Point } from "../diagram/geometry";
import { insertBlock } from "../document/actions";
import { useDocument } from "../document/store";
import { showDiagram } from "../shell/workspace";
import { BlockIcon } from "./BlockIcon";
import { centredOn, freePlace } from "./placing";

interface Entry {
  title: string;
  definition: BlockDefinition;
  group: string;
  help: string;
  keywords: readonly string[];
  /** For a preset, or a use of one of the model's own definitions. */
  given?: { id: string; params: Values };
}

const DRAG_THRESHOLD = 4;
const OWN_GROUP = "This model's definitions";

/** The corners of the diagram on the screen, less what the library covers when it is a drawer. */
function visibleCorners(): [Point, Point] | undefined {
  const [diagram, library] = [".diagram", ".palette"].map((part) =>
    document.querySelector(part)?.getBoundingClientRect(),
  );
  return (
    diagram && [
      { x: Math.max(diagram.left, library?.right ?? 0), y: diagram.top },
      { x: diagram.right, y: diagram.bottom },
    ]
  );
}

/** Dragged onto the diagram, or clicked to put the block in a free place there. */
function PaletteItem({ entry: { title, help, definition, given } }: { entry: Entry }) {
  const { screenToFlowPosition } = useReactFlow();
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
    insertBlock(definition, centredOn(definition, screenToFlowPosition({ x, y })), given);
  }

  function onClick(): void {
    const wasDrag = press.current?.isDrag;
    const visible = visibleCorners();
    press.current = undefined;
    if (wasDrag || !visible) return;
    showDiagram();
    const [topLeft, bottomRight] = visible.map((corner) => screenToFlowPosition(corner));
    insertBlock(definition, freePlace(definition, useDocument.getState().outline, topLeft, bottomRight), given);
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

function entriesOf(definitionNames: string[]): Entry[] {
  return [...BLOCKS.values()].flatMap((definition) => [
    { ...definition, definition, group: definition.category },
    ...(definition.presets ?? []).map((preset) => ({
      ...preset,
      definition,
      group: definition.category,
      given: preset,
    })),
    ...(definition.type === "subsystem" ? definitionNames : []).map((name) => ({
      ...definition,
      title: name,
      definition,
      group: OWN_GROUP,
      given: { id: name, params: { definition: name } },
    })),
  ]);
}

export function Palette() {
  const [query, setQuery] = useState("");
  const definitions = useDocument(({ model }) => model.definitions);
  const wanted = query.trim().toLowerCase();
  const entries = entriesOf(Object.keys(definitions ?? {})).filter(({ title, keywords, definition: { type } }) =>
    [title, type, ...keywords].some((word) => word.toLowerCase().includes(wanted)),
  );
  const groups = [...CATEGORIES, OWN_GROUP].filter((name) => entries.some(({ group }) => group === name));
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
        {groups.map((name) => (
          <div key={name}>
            <h2 className="heading">{name}</h2>
            <ul role="listbox" aria-label={name}>
              {entries
                .filter(({ group }) => group === name)
                .map((entry) => (
                  <PaletteItem key={entry.title} entry={entry} />
                ))}
            </ul>
          </div>
        ))}
        {groups.length === 0 && <p className="empty">No block matches.</p>}
      </div>
    </div>
  );
}
