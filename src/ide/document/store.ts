import { create } from "zustand";
import { type Outline, outlineAt } from "../../compile/outline";
import { emptyModel, type ModelDocument } from "../../model/document";
import { type Edit, moveBlocks } from "../../model/edits";
import { isSamePath } from "../../model/paths";
import { missingPositions } from "../diagram/auto-layout";

const LONGEST_HISTORY = 500;

interface Version {
  model: ModelDocument;
  /** Changes with every edit that can change a result, so that moving a block leaves a run up to date. */
  revision: number;
  address: readonly string[];
}

export interface Selection {
  blocks: ReadonlySet<string>;
  /** By their place among the diagram's wires. */
  wires: ReadonlySet<number>;
  /** By its place among the diagram's notes. A note is selected alone. */
  note?: number;
}

interface DocumentState extends Version {
  /** Changes whenever a model is opened. */
  id: string;
  /** Whether it is the user's own work, and so worth saving. */
  isEdited: boolean;
  /** It came from a file, a link or an address, and the user has not yet chosen to run it. */
  isForeign: boolean;
  /** Of a run from a sweep. It replaces the model's, until that is edited. */
  stopTime: number | undefined;
  /** The diagram at `address`. */
  outline: Outline;
  selection: Selection;
  past: Version[];
  future: Version[];
  lastRevision: number;
  lastGesture: string | undefined;
}

const NOTHING: Selection = { blocks: new Set(), wires: new Set() };

/** What follows from a version: its outline, once every block on show has a position. */
function showing({ model, revision, address }: Version): Version & { outline: Outline } {
  const outline = outlineAt(model, address);
  const positions = missingPositions(outline);
  if (positions.size === 0) return { model, revision, address: outline.address, outline };
  const placed = moveBlocks(outline.ref, positions)(model);
  return { model: placed, revision, address: outline.address, outline: outlineAt(placed, address) };
}

function differsOnlyInCode(a: ModelDocument, b: ModelDocument): boolean {
  return (Object.keys({ ...a, ...b }) as (keyof ModelDocument)[]).every((key) => key === "files" || a[key] === b[key]);
}

function opened(model: ModelDocument, id: string): DocumentState {
  const shown = showing({ model, revision: 0, address: [] });
  return {
    ...shown,
    id,
    isEdited: false,
    isForeign: false,
    stopTime: undefined,
    selection: NOTHING,
    past: [],
    future: [],
    lastRevision: 0,
    lastGesture: undefined,
  };
}

export function newId(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

export const useDocument = create<DocumentState>(() => opened(emptyModel(), newId()));

export function openDocument(
  model: ModelDocument,
  { isForeign = false, stopTime }: { isForeign?: boolean; stopTime?: number } = {},
): void {
  useDocument.setState({ ...opened(model, newId()), isForeign, stopTime });
}

interface EditOptions {
  /** It cannot change a result. */
  isCosmetic?: boolean;
  /** Edits in a row with the same gesture are undone as one. */
  gesture?: string;
}

export function applyEdit(edit: Edit, { isCosmetic = false, gesture }: EditOptions = {}): void {
  const { model, revision, address, past, lastRevision, lastGesture } = useDocument.getState();
  const edited = edit(model);
  if (edited === model) return;
  const next = { model: edited, revision: isCosmetic ? revision : lastRevision + 1, address };
  useDocument.setState({
    // A new outline has all wires routed again, which is too much for each key typed in the editor.
    ...(differsOnlyInCode(model, edited) ? next : showing(next)),
    ...(edited.settings?.stopTime !== model.settings?.stopTime && { stopTime: undefined }),
    isEdited: true,
    past:
      gesture !== undefined && gesture === lastGesture
        ? past
        : [...past.slice(1 - LONGEST_HISTORY), { model, revision, address }],
    future: [],
    lastRevision: lastRevision + 1,
    lastGesture: gesture,
  });
}

function travel(from: "past" | "future", to: "past" | "future"): void {
  const state = useDocument.getState();
  const target = state[from].at(-1);
  if (!target) return;
  const shown = showing(target);
  // What is selected stays so, for the inspector to show what has changed.
  const kept = shown.outline.blocks.map(({ block }) => block.id).filter((id) => state.selection.blocks.has(id));
  useDocument.setState({
    ...shown,
    [from]: state[from].slice(0, -1),
    [to]: [...state[to], { model: state.model, revision: state.revision, address: target.address }],
    selection: { ...NOTHING, blocks: new Set(isSamePath(shown.address, state.address) ? kept : []) },
    lastGesture: undefined,
  });
}

export const undo = () => travel("past", "future");
export const redo = () => travel("future", "past");

export function goTo(address: readonly string[]): void {
  useDocument.setState((state) => ({ ...showing({ ...state, address }), selection: NOTHING }));
}

export function select(blocks: Iterable<string> = [], wires: Iterable<number> = []): void {
  useDocument.setState({ selection: { blocks: new Set(blocks), wires: new Set(wires) } });
}
