import type { Ports } from "../blocks/define";
import { type Block, type Diagram, type ModelDocument, own } from "../model/document";
import { ParameterScope, type ScopeOptions } from "../model/parameters";
import type { ParamValues } from "./read-params";

/** What a subsystem's params say about its contents. */
export interface Use {
  definition: string | undefined;
  count: number | undefined;
  /** An output, the input that it feeds in the next copy, and so on. */
  chain: readonly string[];
}

export function useOf(params: ParamValues): Use {
  return {
    definition: params.definition as string | undefined,
    count: params.count as number | undefined,
    chain: (params.chain as string[] | undefined) ?? [],
  };
}

/** Its own diagram, or the definition that it names, if that exists. */
export function contentsOf(model: ModelDocument, block: Block, { definition }: Use): Diagram | undefined {
  return definition === undefined ? block : own(model.definitions, definition);
}

export function portsOf(contents: Diagram | undefined): Ports {
  const ofType = (wanted: string) =>
    (contents?.blocks ?? [])
      .filter(({ type }) => type === wanted)
      .map(({ id }) => ({ name: id, kind: "border" as const }));
  return { inputs: ofType("inport"), outputs: ofType("outport") };
}

export function scopeOf({ parameters, setup, settings }: ModelDocument, options?: ScopeOptions): ParameterScope {
  return new ParameterScope(parameters, undefined, undefined, { seed: settings?.seed, ...options, setup });
}

/** The parameters seen inside a subsystem, or inside its copy number `index`. */
export function scopeInside(
  block: Block,
  contents: Diagram,
  outer: ParameterScope,
  { count }: Use,
  index: number,
): ParameterScope {
  const around = count === undefined ? outer : new ParameterScope({ index, count }, undefined, outer);
  return new ParameterScope(contents === block ? undefined : contents.parameters, block.parameters, around, {
    setup: contents.setup,
    path: [...outer.path, count === undefined ? block.id : `${block.id}${index}`],
  });
}
