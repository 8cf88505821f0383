import { current, produce } from "immer";
import {
  type Block,
  type Diagram,
  type Json,
  type ModelDocument,
  own,
  type Position,
  type Slider,
  type Wire,
} from "./document";
import { rewriteReferences } from "./references";
import { resolveWireEnd, wireEnd } from "./wire-ends";

/** Where a diagram stands in the document: in the model or a definition, and there inside these subsystems. */
export interface DiagramRef {
  definition?: string;
  ids: readonly string[];
}

/** From a model to the next. The old one is left as it was. */
export type Edit = (model: ModelDocument) => ModelDocument;

export function diagramAt(model: ModelDocument, { definition, ids }: DiagramRef): Diagram | undefined {
  let diagram = definition === undefined ? model : own(model.definitions, definition);
  for (const id of ids) diagram = diagram?.blocks?.find((block) => block.id === id);
  return diagram;
}

/** The model, its definitions, and all subsystems in them. */
export function allDiagrams(model: ModelDocument): Diagram[] {
  const diagrams: Diagram[] = [model, ...Object.values(model.definitions ?? {})];
  for (const { blocks = [] } of diagrams)
    for (const block of blocks) if (block.type === "subsystem") diagrams.push(block);
  return diagrams;
}

export function inSequence(...edits: Edit[]): Edit {
  return (model) => edits.reduce((next, edit) => edit(next), model);
}

export function changeModel(change: (model: ModelDocument) => void): Edit {
  // Immer's draft type cannot unfold the recursive `Json`.
  return (model) => produce<ModelDocument, ModelDocument>(model, (draft) => void change(draft));
}

export function changeDiagram(ref: DiagramRef, change: (diagram: Diagram, model: ModelDocument) => void): Edit {
  return changeModel((model) => {
    const diagram = diagramAt(model, ref);
    if (diagram) change(diagram, model);
  });
}

export function blockRef(ref: DiagramRef, id: string): DiagramRef {
  return { ...ref, ids: [...ref.ids, id] };
}

/** `stem`, or `stem2`, `stem3`, … if that is taken. */
export function freeName(stem: string, taken: Iterable<string>, ending = ""): string {
  const names = new Set(taken);
  let name = stem + ending;
  for (let number = 2; names.has(name); number++) name = `${stem}${number}${ending}`;
  return name;
}

export function idsOf(diagram: Diagram): Set<string> {
  return new Set(diagram.blocks?.map(({ id }) => id));
}

function setEntry<Value>(table: Record<string, Value>, name: string, value: Value | undefined): void {
  if (value === undefined) delete table[name];
  else table[name] = value;
}

export function addBlock(ref: DiagramRef, block: Block): Edit {
  return changeDiagram(ref, (diagram) => (diagram.blocks ??= []).push(block));
}

/** Takes their wires with them. */
export function removeBlocks(ref: DiagramRef, removed: ReadonlySet<string>): Edit {
  return changeDiagram(ref, (diagram) => {
    if (removed.size === 0) return;
    const ids = idsOf(diagram);
    const isKept = (end: string) => !removed.has(resolveWireEnd(end, ids)?.id ?? "");
    diagram.wires &&= diagram.wires.filter(({ from, to }) => isKept(from) && isKept(to));
    diagram.blocks &&= diagram.blocks.filter(({ id }) => !removed.has(id));
    diagram.select &&= diagram.select.filter((id) => !removed.has(id));
  });
}

export function moveBlocks(ref: DiagramRef, positions: ReadonlyMap<string, Position>): Edit {
  return changeDiagram(ref, ({ blocks = [] }) => {
    for (const block of blocks) if (positions.has(block.id)) block.position = positions.get(block.id);
  });
}

export function addWire(ref: DiagramRef, wire: Wire): Edit {
  return changeDiagram(ref, (diagram) => {
    if (!diagram.wires?.some(({ from, to }) => from === wire.from && to === wire.to)) (diagram.wires ??= []).push(wire);
  });
}

export function removeWires(ref: DiagramRef, isRemoved: (wire: Wire, index: number) => boolean): Edit {
  return changeDiagram(ref, (diagram) => {
    if (diagram.wires?.some(isRemoved)) diagram.wires = diagram.wires.filter((wire, index) => !isRemoved(wire, index));
  });
}

function rewriteEnds(diagram: Diagram, rewrite: (id: string, port: string) => string | undefined): void {
  const ids = idsOf(diagram);
  for (const wire of diagram.wires ?? []) {
    for (const side of ["from", "to"] as const) {
      const end = resolveWireEnd(wire[side], ids);
      wire[side] = (end && rewrite(end.id, end.port)) ?? wire[side];
    }
  }
}

/** Its wires, its place in `select` and the paths that name it follow. So do the wires outside a subsystem's port. */
export function renameBlock(ref: DiagramRef, old: string, name: string): Edit {
  return changeDiagram(ref, (diagram, model) => {
    const block = diagram.blocks?.find(({ id }) => id === old);
    if (!block) return;
    rewriteReferences(model, diagram, ({ id }, head, rest) =>
      id === old ? name + head.slice(old.length) + rest : undefined,
    );
    rewriteEnds(diagram, (id, port) => (id === old ? wireEnd(name, port) : undefined));
    diagram.select &&= diagram.select.map((id) => (id === old ? name : id));
    block.id = name;
    if (block.type !== "inport" && block.type !== "outport") return;
    const isDefinition = ref.definition !== undefined && ref.ids.length === 0;
    for (const outer of allDiagrams(model)) {
      const uses = outer.blocks?.filter((use) =>
        isDefinition ? use.params?.definition === ref.definition : use === diagram,
      );
      for (const use of uses ?? []) {
        rewriteEnds(outer, (id, port) => (id === use.id && port === old ? wireEnd(id, name) : undefined));
        const { params } = use;
        if (Array.isArray(params?.chain)) params.chain = params.chain.map((port) => (port === old ? name : port));
      }
      if (!uses?.length) continue;
      rewriteReferences(model, outer, (use, head, rest) =>
        uses.includes(use) && rest === `.${old}` ? wireEnd(head, name) : undefined,
      );
    }
  });
}

/** `undefined` removes it, which gives the default. */
export function setParam(ref: DiagramRef, id: string, name: string, value: Json | undefined): Edit {
  return changeDiagram(blockRef(ref, id), (block) => setEntry(((block as Block).params ??= {}), name, value));
}

export function changeParam(
  ref: DiagramRef,
  id: string,
  name: string,
  change: (old: Json | undefined) => Json | undefined,
): Edit {
  return (model) => {
    const block = diagramAt(model, blockRef(ref, id)) as Block | undefined;
    return setParam(ref, id, name, change(own(block?.params, name)))(model);
  };
}

/** A parameter that is removed takes its slider with it. */
export function setParameter(ref: DiagramRef, name: string, value: Json | undefined): Edit {
  const set = changeDiagram(ref, (diagram) => setEntry((diagram.parameters ??= {}), name, value));
  const isTop = ref.definition === undefined && ref.ids.length === 0;
  return isTop && value === undefined ? inSequence(set, setSlider(name, undefined)) : set;
}

export function setSlider(name: string, slider: Slider | undefined): Edit {
  return changeModel((model) => {
    if (!slider && !own(model.sliders, name)) return;
    setEntry((model.sliders ??= {}), name, slider);
    if (Object.keys(model.sliders).length === 0) delete model.sliders;
  });
}

export function setFile(name: string, text: string | undefined): Edit {
  return changeModel((model) => setEntry((model.files ??= {}), name, text));
}

/** Moves a subsystem's contents to a new definition, which it then uses. */
export function makeDefinition(ref: DiagramRef, id: string, name: string): Edit {
  return changeDiagram(blockRef(ref, id), (diagram, model) => {
    const block = diagram as Block;
    const { parameters, setup, blocks, wires, select, notes } = current(block);
    (model.definitions ??= {})[name] = {
      parameters,
      ...(setup && { setup }),
      blocks,
      wires,
      select,
      ...(notes && { notes }),
    };
    for (const field of ["parameters", "setup", "blocks", "wires", "select", "notes"] as const) delete block[field];
    block.params = { ...block.params, definition: name };
  });
}
