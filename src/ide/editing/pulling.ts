import { useEffect, useState } from "react";
import { cornerOf } from "../../model/grouping";
import { type Point, snap } from "../../shapes/geometry";
import { select, useDocument } from "../document/store";
import { live, toDiagram } from "./canvas";
import { pasteAt } from "./clipboard";
import { connectBlocks, releaseWire } from "./connecting";
import { fragmentOf } from "./fragment";
import { around, type WireHit, wireIn } from "./hitting";
import { openPopup } from "./popups";

const DRAG_THRESHOLD = 4;
const WIRE_REACH = 7;
const RIGHT_BUTTON = 2;

type Subject = { kind: "copy"; id: string; ids: ReadonlySet<string> } | { kind: "branch"; hit: WireHit };

/** A drag with the right button or with Ctrl. Its points are the diagram's. */
export type Pull = Subject & { start: Point; end: Point };

const pointOf = ({ clientX: x, clientY: y }: MouseEvent): Point => ({ x, y });

function isOnCanvas({ target }: Event): boolean {
  return (
    target instanceof Element &&
    target.closest(".diagram .react-flow") !== null &&
    !target.closest("input, textarea, button, a")
  );
}

function subjectOf(event: MouseEvent): Subject | undefined {
  const { blocks } = useDocument.getState().selection;
  const id = (event.target as Element).closest<HTMLElement>(".react-flow__node")?.dataset.id;
  if (id !== undefined && live.canvas?.scene.blocks.some((block) => block.id === id))
    return { kind: "copy", id, ids: blocks.has(id) ? blocks : new Set([id]) };
  const hit = live.canvas && wireIn(live.canvas, around(toDiagram(pointOf(event)), WIRE_REACH));
  return hit && { kind: "branch", hit };
}

function finishPull(pull: Pull, onScreen: Point): void {
  if (pull.kind === "branch") {
    const { block, port } = pull.hit.wire.from;
    return releaseWire({ id: block.id, port: port.name, side: "outputs" }, onScreen);
  }
  if (!document.elementFromPoint(onScreen.x, onScreen.y)?.closest(".diagram")) return;
  const { model, outline } = useDocument.getState();
  const fragment = fragmentOf(model, outline, pull.ids);
  const [x, y] = cornerOf(fragment.blocks ?? []);
  pasteAt(fragment, [snap(x) + snap(pull.end.x - pull.start.x), snap(y) + snap(pull.end.y - pull.start.y)]);
}

/** Ctrl+click connects from the one selected block. Otherwise it adds to the selection, or takes from it. */
function clickWithCtrl(subject: Subject): void {
  const { blocks, wires } = useDocument.getState().selection;
  const toggled = <Item>(set: ReadonlySet<Item>, item: Item) =>
    set.has(item) ? [...set].filter((other) => other !== item) : [...set, item];
  if (subject.kind === "branch") select(blocks, toggled(wires, subject.hit.wire.index));
  else if (blocks.size === 1 && !blocks.has(subject.id)) connectBlocks([...blocks][0], subject.id);
  else select(toggled(blocks, subject.id), wires);
}

/** Takes these presses before React Flow, which would pan or move a block. Returns how to stop. */
function listen(show: (pull: Pull | undefined) => void): () => void {
  let press: { subject: Subject; event: PointerEvent; pull?: Pull; hasMenu?: boolean } | undefined;
  /** Whether the click or the menu that the browser sends after a press is still to be dropped. */
  let isSpent = false;
  const swallow = (event: Event) => (event.preventDefault(), event.stopImmediatePropagation());

  const stop = new AbortController();
  const on = <Type extends keyof WindowEventMap>(type: Type, listener: (event: WindowEventMap[Type]) => void) =>
    addEventListener(type, listener, { capture: true, signal: stop.signal });

  on("pointerdown", (event) => {
    isSpent = false;
    const isPull = event.button === RIGHT_BUTTON || (event.button === 0 && (event.ctrlKey || event.metaKey));
    const subject = isPull && isOnCanvas(event) ? subjectOf(event) : undefined;
    press = subject && { subject, event };
    if (!press) return;
    swallow(event);
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  });
  on("pointermove", (event) => {
    const isOnFreeCanvas = isOnCanvas(event) && !(event.target as Element).closest(".react-flow__node");
    live.pointer = isOnFreeCanvas ? pointOf(event) : undefined;
    if (!press) return;
    const [start, end] = [pointOf(press.event), pointOf(event)];
    if (!press.pull && Math.hypot(end.x - start.x, end.y - start.y) < DRAG_THRESHOLD) return;
    show((press.pull = { ...press.subject, start: toDiagram(start), end: toDiagram(end) }));
  });
  on("pointerup", (event) => {
    if (!press) return;
    const { subject, pull, hasMenu, event: down } = press;
    press = undefined;
    show(undefined);
    if (pull) finishPull(pull, pointOf(event));
    else if (hasMenu) down.target?.dispatchEvent(new MouseEvent("contextmenu", down));
    else if (down.button === 0) clickWithCtrl(subject);
    isSpent = pull !== undefined || down.button === 0;
  });
  // Linux and macOS ask for the menu as the button goes down, before it is known whether this is a drag.
  on("contextmenu", (event) => {
    if (press) press.hasMenu = true;
    if (press || isSpent) swallow(event);
  });
  on("click", (event) => isSpent && swallow(event));
  on("pointercancel", () => show((press = undefined)));
  on("keydown", ({ key }) => {
    isSpent = false;
    if (key === "Escape" && press) show((press = undefined));
    // Someone who works with the keyboard does not mean the place where the pointer was left.
    if (key === "Enter" || key === "Tab" || key.startsWith("Arrow")) live.pointer = undefined;
  });
  on("dblclick", (event) => {
    const isOnNothing = event.target instanceof Element && event.target.matches(".diagram .react-flow__pane");
    if (isOnNothing) openPopup({ kind: "insert", at: pointOf(event) });
  });
  return () => stop.abort();
}

export function usePull(): Pull | undefined {
  const [pull, setPull] = useState<Pull>();
  useEffect(() => listen(setPull), []);
  return pull;
}
