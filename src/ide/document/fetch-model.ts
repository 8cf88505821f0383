import { filesIn } from "../../blocks/params";
import { BLOCKS } from "../../blocks/registry";
import type { ModelDocument } from "../../model/document";
import { allDiagrams } from "../../model/edits";
import { isExpression } from "../../model/expression/evaluate";
import { importCandidates, resolveFileName } from "../../model/file-names";
import { ModelError } from "../../model/problem";
import { decodeText, parseModel } from "../../model/read";

export interface Example {
  name: string;
  title: string;
}

/** An expression may choose among files, as in "=fading ? 'fading.ts' : ''". */
const QUOTED = /(["'])([^"']+\.\w+)\1/g;
const RELATIVE_IMPORT = /\b(?:from|import)\s*["'](\.{1,2}\/[^"']+)["']/g;

async function fetchText(url: URL): Promise<string | undefined> {
  const response = await fetch(url).catch(() => undefined);
  // Some servers answer with the page itself for a file that they lack.
  if (!response?.ok || response.headers.get("Content-Type")?.includes("html")) return undefined;
  return decodeText(new Uint8Array(await response.arrayBuffer()));
}

function filesNamedBy(model: ModelDocument): string[] {
  return allDiagrams(model)
    .flatMap(({ blocks = [] }) => blocks)
    .flatMap(({ type, params }) => filesIn(BLOCKS.get(type)?.params, params))
    .flatMap(({ file }) => (isExpression(file) ? Array.from(file.matchAll(QUOTED), ([, , text]) => text) : file));
}

/** The model with the code from beside it taken in. A file that is not there is left for checking to report. */
async function withCodeFrom(folder: URL, model: ModelDocument): Promise<ModelDocument> {
  const files = new Map(Object.entries(model.files ?? {}));
  const named = new Set(filesNamedBy(model).map((name) => resolveFileName(name)));
  const wanted = new Set(named);
  for (const name of wanted) {
    for (const file of name === undefined ? [] : named.has(name) ? [name] : importCandidates(name)) {
      const text = files.get(file) ?? (await fetchText(new URL(encodeURI(file), folder)));
      if (text === undefined) continue;
      files.set(file, text);
      for (const [, specifier] of text.matchAll(RELATIVE_IMPORT)) wanted.add(resolveFileName(specifier, file));
      break;
    }
  }
  return { ...model, files: Object.fromEntries(files) };
}

export async function fetchExamples(): Promise<Example[]> {
  return JSON.parse((await fetchText(new URL("examples/index.json", document.baseURI))) ?? "[]") as Example[];
}

export async function fetchExample(name: string): Promise<ModelDocument> {
  const folder = new URL(`examples/${encodeURIComponent(name)}/`, document.baseURI);
  const text = await fetchText(new URL("model.tickloom.json", folder));
  if (text !== undefined) return withCodeFrom(folder, parseModel(text, name));
  throw new ModelError({
    cause: `The example "${name}" could not be loaded.`,
    cure: "Choose one from the model menu.",
  });
}
