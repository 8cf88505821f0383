import { BLOCKS } from "../blocks/registry";
import { type Block, type Json, type ModelDocument, own } from "../model/document";
import { blockRef, diagramAt, type DiagramRef, type Edit, setParam, setParameter } from "../model/edits";
import { within } from "../model/expression/draws";
import { evaluate, isExpression, type Names } from "../model/expression/evaluate";
import { type Expression, parseExpression } from "../model/expression/parse";
import type { ParameterScope } from "../model/parameters";
import type { Place } from "./netlist";
import { readParams } from "./read-params";
import { contentsOf, scopeInside, scopeOf, useOf } from "./subsystems";

/** The model, or one use of a subsystem, as the document has it. */
export interface Frame {
  outer: Frame | undefined;
  /** Where its blocks are written. */
  contents: DiagramRef;
  /** Where the parameters of this use are written: on its block, or on the model. */
  use: DiagramRef;
  isCopy: boolean;
  scope: ParameterScope;
}

/** A param or a parameter, or an element of one, through which a number comes. */
export interface Origin {
  source: Json;
  /** Lead from `source` to the number. They count from 1. */
  indices: readonly number[];
  /** What an expression there sees. */
  names: Names;
  /** Each replaces `source`, the most direct first. */
  writers: ((source: Json) => Edit)[];
}

/** The frame in which a block stands. */
export function frameOf(model: ModelDocument, { path, address }: Place): Frame | undefined {
  const top = { ids: [] };
  const scope = scopeOf(model);
  let frame: Frame = { outer: undefined, contents: top, use: top, isCopy: false, scope };
  for (const [depth, id] of address.slice(0, -1).entries()) {
    const ref = blockRef(frame.contents, id);
    const [block, subsystem] = [diagramAt(model, ref) as Block | undefined, BLOCKS.get("subsystem")];
    const use = block && subsystem && useOf(readParams(subsystem, block.params, frame.scope.ofBlock(id)).values);
    const contents = use && contentsOf(model, block, use);
    if (!contents) return undefined;
    frame = {
      outer: frame,
      contents: use.definition === undefined ? ref : { definition: use.definition, ids: [] },
      use: ref,
      isCopy: use.count !== undefined,
      scope: scopeInside(block, contents, frame.scope, use, Number(path[depth].slice(id.length))),
    };
  }
  return frame;
}

type Found = Omit<Origin, "indices"> & { find: Finder };
type Finder = (name: string) => Found | undefined;

/** Looks a parameter up by the rules of `ParameterScope`. */
function findParameter(model: ModelDocument, frame: Frame | undefined, name: string): Found | undefined {
  if (!frame) return undefined;
  const { outer, use, contents, scope } = frame;
  const given = own(diagramAt(model, use)?.parameters, name);
  const source = given ?? own(diagramAt(model, contents)?.parameters, name);
  const isCounter = (used: string) => frame.isCopy && (used === "index" || used === "count");
  if (source === undefined) return isCounter(name) ? undefined : findParameter(model, outer, name);
  const isOuter = (used: string) =>
    (given !== undefined || used === name) && !isCounter(used) && outer?.scope.known().includes(used) === true;
  return {
    source,
    names: {
      known: () => scope.known(),
      lookUp: (used) => (isOuter(used) ? outer?.scope : scope)?.lookUp(used),
      draw: scope.drawsOf(name),
    },
    // A default is changed for all who take it, or else overridden for this use.
    writers: (given === undefined ? [contents, use] : [use]).map((ref) => (next) => setParameter(ref, name, next)),
    find: (used) => findParameter(model, isOuter(used) ? outer : frame, used),
  };
}

/** The parameter and the element that an expression such as `start[index][1]` picks, if that is all it does. */
function referenceIn(expression: Expression, names: Names): { name: string; indices: number[] } | undefined {
  if (expression.kind === "name") return { name: expression.name, indices: [] };
  if (expression.kind !== "index") return undefined;
  const list = referenceIn(expression.list, names);
  return list && { name: list.name, indices: [...list.indices, Number(evaluate(expression.index, names))] };
}

function follow(found: Found, indices: readonly number[]): Origin[] {
  const { source, names, writers, find } = found;
  if (Array.isArray(source) && indices.length > 0) {
    const replace = (next: Json) => source.map((item, place) => (place === indices[0] - 1 ? next : item));
    const inner = writers.map((write) => (next: Json) => write(replace(next)));
    return follow(
      { ...found, source: source[indices[0] - 1], names: within(names, indices[0] - 1), writers: inner },
      indices.slice(1),
    );
  }
  const reference = isExpression(source) ? referenceIn(parseExpression(source.slice(1)), names) : undefined;
  const next = reference && find(reference.name);
  return [...(next ? follow(next, [...reference.indices, ...indices]) : []), { source, indices, names, writers }];
}

/** All the places that a number in a block's param passes through, from where it is first written to the param itself. */
export function originsOf(
  model: ModelDocument,
  frame: Frame,
  id: string,
  param: { name: string; source: Json; indices: readonly number[] },
): Origin[] {
  const write = (next: Json) => setParam(frame.contents, id, param.name, next);
  const find: Finder = (name) => findParameter(model, frame, name);
  return follow(
    { source: param.source, names: within(frame.scope.ofBlock(id), param.name), writers: [write], find },
    param.indices,
  );
}
