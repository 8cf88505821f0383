import type { Point } from "../../shapes/geometry";
import { pointOf } from "../diagram/scene";
import { applyEdit, select, useDocument } from "../document/store";
import { showNotice } from "../shell/workspace";
import { live, toDiagram } from "./canvas";
import { blockAt } from "./hitting";
import { openPopup } from "./popups";
import { completing, connecting, type End, endsOf, firstFree, type HeldEnd, opposite, type Side } from "./wiring";

const PORT_REACH = 16;

/** Wires the first free ports. Where that is no clear choice, it asks. The second block is then selected, to go on from. */
export function connectBlocks(first: string, second: string): void {
  const { outline } = useDocument.getState();
  const leads = (a: string, b: string) =>
    endsOf(outline, a, "outputs").length * endsOf(outline, b, "inputs").length > 0;
  const [source, target] = leads(first, second) ? [first, second] : [second, first];
  if (!leads(source, target))
    return showNotice(`Neither of "${first}" and "${second}" has an output for an input of the other.`);
  const [from, to] = [firstFree(outline, source, "outputs"), firstFree(outline, target, "inputs")];
  if (!from || !to) return openPopup({ kind: "connect", from: source, to: target });
  applyEdit(connecting(outline, from, to));
  select([second]);
}

/** The selected blocks, oldest first: the diagram reports them in its own order. */
let selectionOrder: string[] = [];

export function followSelectionOrder(): () => void {
  return useDocument.subscribe(({ selection: { blocks } }, before) => {
    if (blocks !== before.selection.blocks) selectionOrder = inOrder(blocks);
  });
}

function inOrder(blocks: ReadonlySet<string>): string[] {
  return [...new Set([...selectionOrder.filter((id) => blocks.has(id)), ...blocks])];
}

export function connectSelection(): void {
  const chosen = inOrder(useDocument.getState().selection.blocks);
  if (chosen.length === 2) connectBlocks(chosen[0], chosen[1]);
  else openPopup({ kind: "connect" });
}

/** The port at a point of the diagram, or else the first free one of the block there. */
function portAt(point: Point, side: Side): End | undefined {
  const block = live.canvas && blockAt(live.canvas.scene, point, PORT_REACH);
  if (!block) return undefined;
  const distances = block[side].map((port) => {
    const { x, y } = pointOf({ block, port }, side);
    return port.isMissing ? Infinity : Math.hypot(x - point.x, y - point.y);
  });
  const least = Math.min(...distances);
  if (least <= PORT_REACH) return { id: block.id, port: block[side][distances.indexOf(least)].name };
  return firstFree(useDocument.getState().outline, block.id, side);
}

/** Ends a wire where it is let go: at a port or a block, or on nothing at a block yet to be chosen. */
export function releaseWire(held: HeldEnd, onScreen: Point): void {
  if (!live.canvas || !document.elementFromPoint(onScreen.x, onScreen.y)?.closest(".diagram")) return;
  const point = toDiagram(onScreen);
  const block = blockAt(live.canvas.scene, point, PORT_REACH);
  if (!block) return openPopup({ kind: "insert", at: onScreen, held });
  // On its own block, it was a click on the port or a change of mind.
  const other = block.id === held.id ? undefined : portAt(point, opposite(held.side));
  if (other) applyEdit(completing(useDocument.getState().outline, held, other));
}

/** For React Flow's `onConnectEnd`, which has dealt with a wire that ends at a port. */
export function onConnectEnd(
  event: MouseEvent | TouchEvent,
  {
    isValid,
    fromHandle,
  }: { isValid: boolean | null; fromHandle: { nodeId: string; id?: string | null; type: string } | null },
): void {
  if (isValid || !fromHandle) return;
  const { clientX: x, clientY: y } = "changedTouches" in event ? event.changedTouches[0] : event;
  const side = fromHandle.type === "source" ? "outputs" : "inputs";
  releaseWire({ id: fromHandle.nodeId, port: fromHandle.id ?? "", side }, { x, y });
}
