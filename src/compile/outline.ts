import type { BlockDefinition, Ports } from "../blocks/define";
import { BLOCKS } from "../blocks/registry";
import type { Block, Diagram, ModelDocument } from "../model/document";
import { blockRef, type DiagramRef } from "../model/edits";
import type { ParameterScope } from "../model/parameters";
import { type ParamValues, readParams } from "./read-params";
import { contentsOf, portsOf, scopeInside, scopeOf, useOf } from "./subsystems";

export interface OutlinedBlock {
  block: Block;
  /** Undefined for an unknown type. */
  definition: BlockDefinition | undefined;
  params: ParamValues;
  /** False if some params are stand-ins for faulty ones. */
  isSound: boolean;
  /** The params that only a run can evaluate, if the others are sound. */
  unknown: readonly string[];
  ports: Ports;
}

/** One diagram as an editor needs it. However broken its blocks are, each has params and ports to be drawn with. */
export interface Outline {
  /** The ids of the subsystems around it. */
  address: readonly string[];
  /** The same in a run's results, where numbered copies are seen through the first. */
  path: readonly string[];
  ref: DiagramRef;
  diagram: Diagram;
  scope: ParameterScope;
  blocks: OutlinedBlock[];
}

function outlineBlock(model: ModelDocument, block: Block, scope: ParameterScope): OutlinedBlock {
  const definition = BLOCKS.get(block.type);
  if (!definition)
    return { block, definition, params: {}, isSound: false, unknown: [], ports: { inputs: [], outputs: [] } };
  const { values: params, isSound, unknown } = readParams(definition, block.params, scope.ofBlock(block.id));
  const ports =
    block.type === "subsystem" ? portsOf(contentsOf(model, block, useOf(params))) : definition.ports(params);
  return { block, definition, params, isSound, unknown, ports };
}

function outline(model: ModelDocument, frame: Omit<Outline, "blocks">): Outline {
  return { ...frame, blocks: (frame.diagram.blocks ?? []).map((block) => outlineBlock(model, block, frame.scope)) };
}

/** The diagram inside one of an outline's blocks, if that is a subsystem. */
export function outlineInside(model: ModelDocument, outer: Outline, id: string): Outline | undefined {
  const found = outer.blocks.find(({ block }) => block.id === id && block.type === "subsystem");
  const use = found && useOf(found.params);
  const diagram = use && contentsOf(model, found.block, use);
  if (!diagram) return undefined;
  return outline(model, {
    address: [...outer.address, id],
    path: [...outer.path, use.count === undefined ? id : `${id}1`],
    ref: use.definition === undefined ? blockRef(outer.ref, id) : { definition: use.definition, ids: [] },
    diagram,
    scope: scopeInside(found.block, diagram, outer.scope, use, 1),
  });
}

/** The diagram at this address, or the innermost on the way there that exists. */
export function outlineAt(model: ModelDocument, address: readonly string[]): Outline {
  let found = outline(model, {
    address: [],
    path: [],
    ref: { ids: [] },
    diagram: model,
    scope: scopeOf(model),
  });
  for (const id of address) {
    const inner = outlineInside(model, found, id);
    if (!inner) break;
    found = inner;
  }
  return found;
}
