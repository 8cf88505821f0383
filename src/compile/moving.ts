import { type Block, type Json, type ModelDocument, own } from "../model/document";
import { blockRef, diagramAt, freeName, inSequence, setParam, setParameter } from "../model/edits";
import { evaluateValue } from "../model/expression/evaluate";
import { isSamePath } from "../model/paths";
import { expand } from "./expand";
import { Findings } from "./findings";
import type { Place } from "./netlist";
import { type Frame, frameOf, type Origin, originsOf } from "./origins";
import { inCopy, withElement } from "./rewriting";

/** What says where a thing stands: a block's `x` and `y`, or one node's pair among a network's `positions`. */
export interface Anchor {
  block: Place;
  node?: number;
}

/** A number in a block's param. */
interface Slot {
  name: string;
  indices: readonly number[];
}

const PLACING = ["x", "y", "heading", "radius", "points", "positions"];

const keyOf = (path: readonly string[], { name, indices }: Slot) => JSON.stringify([path, name, indices]);

/** Every number that says where something is. */
function geometryOf(model: ModelDocument): Map<string, unknown> {
  const geometry = new Map<string, unknown>();
  for (const { path, params, isSound } of expand(model, new Findings()).parts) {
    const note = (name: string, value: unknown, indices: number[]): void => {
      if (Array.isArray(value)) value.forEach((item, place) => note(name, item, [...indices, place + 1]));
      else if (typeof value === "number") geometry.set(keyOf(path, { name, indices }), value);
    };
    for (const name of isSound ? PLACING : []) note(name, params[name], []);
  }
  return geometry;
}

function replaced(old: Json, [index, ...rest]: readonly (number | undefined)[], value: number): Json {
  if (index === undefined || !Array.isArray(old)) return value;
  return old.map((item, place) => (place === index - 1 ? replaced(item, rest, value) : item));
}

/** What `source` becomes if it changes for all that use it. */
function changedForAll({ source, indices, names }: Origin, value: number): Json {
  if (indices.length === 0) return value;
  const list = replaced(evaluateValue(source, names), indices, value) as Json[];
  return withElement(source, indices[0], list[indices[0] - 1]);
}

/** The same for this numbered copy alone. */
function changedForCopy({ source, indices, names }: Origin, value: number): Json | undefined {
  const copy = names.lookUp("index");
  if (typeof copy !== "number") return undefined;
  return inCopy(source, copy, replaced(evaluateValue(source, names), indices, value));
}

function blockIn(model: ModelDocument, frame: Frame, { address }: Place): Block | undefined {
  return diagramAt(model, blockRef(frame.contents, address[address.length - 1])) as Block | undefined;
}

/** Models in which the slot has the value, the most natural first. Some may move other things too. */
function* candidates(
  model: ModelDocument,
  place: Place,
  slot: Slot,
  value: number,
  mayLift = true,
): Generator<ModelDocument> {
  const frame = frameOf(model, place);
  const block = frame && blockIn(model, frame, place);
  if (!block) return;
  const source = own(block.params, slot.name) ?? 0;
  const origins = originsOf(model, frame, block.id, { ...slot, source });
  for (const change of [changedForAll, changedForCopy]) {
    for (const origin of origins) {
      const next = change(origin, value);
      if (next !== undefined) yield* origin.writers.map((write) => write(next)(model));
    }
  }
  // What is written in a definition can differ between its uses only by way of a parameter.
  const { definition } = frame.contents;
  if (definition === undefined || !mayLift) return;
  const name = freeName(slot.name, frame.scope.known());
  const lift = inSequence(
    setParameter({ definition, ids: [] }, name, source),
    setParam(frame.contents, block.id, slot.name, `=${name}`),
  );
  yield* candidates(lift(model), place, slot, value, false);
}

function setNumber(model: ModelDocument, place: Place, slot: Slot, value: number): ModelDocument | undefined {
  const [wanted, key] = [geometryOf(model), keyOf(place.path, slot)];
  if (!wanted.has(key)) return undefined;
  if (wanted.get(key) === value) return model;
  wanted.set(key, value);
  for (const candidate of candidates(model, place, slot, value)) {
    const found = geometryOf(candidate);
    if ([...wanted].every(([at, number]) => found.get(at) === number)) return candidate;
  }
  return undefined;
}

/** A network without `positions` has all its nodes at the origin, which must be written out before one can leave. */
function withPositions(model: ModelDocument, place: Place): ModelDocument {
  const params = expand(model, new Findings()).parts.find(({ path }) => isSamePath(path, place.path))?.params;
  const frame = frameOf(model, place);
  if (!params || !frame || (params.positions as unknown[] | undefined)?.length) return model;
  const positions = Array.from({ length: Number(params.nodes) }, () => [0, 0]);
  return setParam(frame.contents, place.address[place.address.length - 1], "positions", positions)(model);
}

/**
 * The model with one thing at (x, y), changed where the user wrote its place, so that code which is given the same
 * parameter follows. Undefined if that cannot be done without moving something else.
 */
export function moved(model: ModelDocument, { block, node }: Anchor, x: number, y: number): ModelDocument | undefined {
  const slot = (axis: 1 | 2): Slot =>
    node === undefined ? { name: axis === 1 ? "x" : "y", indices: [] } : { name: "positions", indices: [node, axis] };
  const across = setNumber(node === undefined ? model : withPositions(model, block), block, slot(1), x);
  return across && setNumber(across, block, slot(2), y);
}
