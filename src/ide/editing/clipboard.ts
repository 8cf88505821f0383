import type { Position } from "../../model/document";
import { cornerOf } from "../../model/grouping";
import { snap } from "../../shapes/geometry";
import { deleteSelection } from "../document/actions";
import { applyEdit, select, useDocument } from "../document/store";
import { freePlace, placeNear, sizeOfFragment } from "../palette/placing";
import { showNotice } from "../shell/workspace";
import { live, reveal, toDiagram, visibleBox } from "./canvas";
import { type Fragment, fragmentOf, readFragment, writeFragment } from "./fragment";
import { holds } from "./hitting";
import { pasting } from "./pasting";
import { unlessRefused } from "./refusing";

function selectedFragment(): Fragment | undefined {
  const { model, outline, selection } = useDocument.getState();
  const fragment = fragmentOf(model, outline, selection.blocks);
  return fragment.blocks?.length ? fragment : undefined;
}

export function pasteAt(fragment: Fragment, corner: Position): void {
  const { model, outline } = useDocument.getState();
  const { ids, edit } = pasting(model, outline, fragment, corner);
  applyEdit(edit);
  select(ids);
}

/** At the pointer; or else below where the blocks were, if that is in view; or else in a free place. */
function pasteInView(fragment: Fragment, pointer = live.pointer && toDiagram(live.pointer)): void {
  const { outline } = useDocument.getState();
  const [size, view] = [sizeOfFragment(fragment), visibleBox()];
  const [left, top] = cornerOf(fragment.blocks ?? []);
  const wanted = pointer ?? { x: left, y: top };
  const [x, y] = holds(view, wanted)
    ? placeNear(size, outline, [snap(wanted.x), snap(wanted.y)])
    : freePlace(size, outline, view);
  pasteAt(fragment, [x, y]);
  reveal({ x, y, ...size });
}

export function duplicateSelection(): void {
  const fragment = selectedFragment();
  const [x, y] = cornerOf(fragment?.blocks ?? []);
  if (fragment) pasteInView(fragment, { x, y });
}

function pasteText(text: string): void {
  unlessRefused("Nothing was pasted.", () => pasteInView(readFragment(text, "The clipboard")));
}

/** The keys come as these events, which need no permission. */
export function onClipboardEvent(event: ClipboardEvent): void {
  const { type, clipboardData } = event;
  if (!clipboardData) return;
  if (type === "paste") {
    event.preventDefault();
    return pasteText(clipboardData.getData("text/plain"));
  }
  const fragment = selectedFragment();
  if (!fragment || getSelection()?.toString()) return;
  event.preventDefault();
  clipboardData.setData("text/plain", writeFragment(fragment));
  if (type === "cut") deleteSelection();
}

// From a menu there is no such event, and the browser may refuse.

export async function copySelection({ cuts = false } = {}): Promise<void> {
  const { selection } = useDocument.getState();
  const fragment = selectedFragment();
  if (!fragment) return;
  try {
    await navigator.clipboard.writeText(writeFragment(fragment));
  } catch {
    return showNotice(`The browser keeps the clipboard from menus. Press Ctrl+${cuts ? "X" : "C"}.`);
  }
  if (cuts && useDocument.getState().selection === selection) deleteSelection();
}

export async function pasteFromClipboard(): Promise<void> {
  let text: string;
  try {
    text = await navigator.clipboard.readText();
  } catch {
    return showNotice("The browser keeps the clipboard from menus. Press Ctrl+V.");
  }
  pasteText(text);
}
