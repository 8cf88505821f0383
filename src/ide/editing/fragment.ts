import type { Outline } from "../../compile/outline";
import { type Diagram, FORMAT, type Json, type ModelDocument, own, type Values } from "../../model/document";
import { idsOf } from "../../model/edits";
import { withImports } from "../../model/file-imports";
import { BrokenParameter, ParameterScope } from "../../model/parameters";
import { ModelError } from "../../model/problem";
import { parseModel } from "../../model/read";
import { resolveWireEnd } from "../../model/wire-ends";
import { inlineJson, writeModel } from "../../model/write";
import { inCode, inDiagram, inValue, mapValues, type Renames } from "./mentions";

/** Some blocks with all that they need. It is a model in its own right, and so has a model file's format and checks. */
export type Fragment = ModelDocument;

/** A parameter's value in a form that a file can hold. Undefined if it is unknown or broken. */
export function valueOf(scope: ParameterScope, name: string): Json | undefined {
  const writable = (value: Json): Json => {
    if (typeof value === "number" && !Number.isFinite(value)) return value > 0 ? "=inf" : "=-inf";
    if (Array.isArray(value)) return value.map(writable);
    return typeof value === "object" && value !== null ? mapValues(value, writable) : value;
  };
  try {
    const value = scope.lookUp(name);
    return value === undefined ? undefined : writable(value);
  } catch (error) {
    if (error instanceof BrokenParameter) return undefined;
    throw error;
  }
}

/** These parameters as they would be at the top of the model, with the draws of its seed. */
export function scopeWith({ settings }: ModelDocument, parameters: Values | undefined): ParameterScope {
  return new ParameterScope(parameters, undefined, undefined, { seed: settings?.seed });
}

export function agreeOn(name: string, a: ParameterScope, b: ParameterScope): boolean {
  return inlineJson(valueOf(a, name)) === inlineJson(valueOf(b, name));
}

/** The diagram with the definitions and files that it uses, and with the parameters that `sourceOf` gives. */
export function withNeeds(
  model: ModelDocument,
  diagram: Diagram,
  sourceOf: (name: string) => Json | undefined,
): Fragment {
  const parameters = new Map<string, Json>();
  const definitions = new Map<string, Diagram>();
  const files = new Map<string, string>();
  const held = model.files ?? {};
  function bring<Value>(
    found: Map<string, Value>,
    name: string,
    value: Value | undefined,
    follow: (value: Value) => void,
  ) {
    if (value === undefined || found.has(name)) return name;
    found.set(name, value);
    follow(value);
    return name;
  }
  const finder: Required<Renames> = {
    parameter: (name) => bring(parameters, name, sourceOf(name), (value) => inValue(value, finder)),
    definition: (name) => {
      finder.file(`${name}.tickloom.json`);
      return bring(definitions, name, own(model.definitions, name), (inner) => inDiagram(inner, finder));
    },
    file: (name) => {
      for (const file of withImports(held, [name])) bring(files, file, held[file], (text) => inCode(text, finder));
      return name;
    },
  };
  inDiagram(diagram, finder);
  return {
    format: FORMAT,
    ...(parameters.size > 0 && { parameters: Object.fromEntries(parameters) }),
    ...diagram,
    ...(definitions.size > 0 && { definitions: Object.fromEntries(definitions) }),
    ...(files.size > 0 && { files: Object.fromEntries(files) }),
  };
}

/** These blocks of a diagram, and the wires between them. */
export function fragmentOf(model: ModelDocument, { diagram, scope }: Outline, chosen: ReadonlySet<string>): Fragment {
  const ids = idsOf(diagram);
  const isChosen = (end: string) => chosen.has(resolveWireEnd(end, ids)?.id ?? "");
  const select = diagram.select?.filter((id) => chosen.has(id));
  const top = scopeWith(model, model.parameters);
  // An expression of the model's is kept, unless a subsystem hides a name in it. Of others, the value is taken.
  function sourceOf(name: string): Json | undefined {
    const source = own(model.parameters, name);
    const used = [name];
    inValue(source ?? null, { parameter: (other) => (used.push(other), other) });
    return source !== undefined && used.every((other) => agreeOn(other, top, scope)) ? source : valueOf(scope, name);
  }
  const part = {
    blocks: diagram.blocks?.filter(({ id }) => chosen.has(id)) ?? [],
    wires: diagram.wires?.filter(({ from, to }) => isChosen(from) && isChosen(to)) ?? [],
    ...(select?.length && { select }),
  };
  return withNeeds(model, part, sourceOf);
}

export const writeFragment = writeModel;

/** Throws a `ModelError` unless the text holds blocks. `source` is where it is from, such as "The clipboard". */
export function readFragment(text: string, source: string): Fragment {
  const nothing = new ModelError({ cause: `${source} holds no blocks.`, cure: "Copy some from a diagram first." });
  if (!/"format"\s*:\s*"tickloom\//.test(text)) throw nothing;
  const fragment = parseModel(text, source);
  if (!fragment.blocks?.length) throw nothing;
  if (idsOf(fragment).size < fragment.blocks.length)
    throw new ModelError({ cause: `${source} holds two blocks with the same id.`, cure: "Rename one of them." });
  return fragment;
}
