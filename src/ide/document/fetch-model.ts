import { filesIn } from "../../blocks/params";
import { BLOCKS } from "../../blocks/registry";
import { type ModelDocument, own } from "../../model/document";
import { allDiagrams } from "../../model/edits";
import { isExpression } from "../../model/expression/evaluate";
import { IMPORT } from "../../model/file-imports";
import { importCandidates, resolveFileName } from "../../model/file-names";
import { checkBulk, isArchive, MAIN_FILE } from "../../model/folder";
import { isMatlabFile } from "../../model/matlab-values";
import { ModelError } from "../../model/problem";
import { decodeText, parseModel } from "../../model/read";
import { readWithinLimit } from "../files/link";
import { modelFromBytes } from "../files/reading";

export interface Example {
  name: string;
  title: string;
  about: string;
  toTry: string;
}

/** An expression may choose among files, as in "=fading ? 'fading.ts' : ''". */
const QUOTED = /(["'])([^"']+\.\w+)\1/g;

/** Diagrams that code calls by name. */
const CALLED_DIAGRAM = /\bcallBlockSystem\s*\([^;]*?["']([^"']+?)(?:\.tickloom\.json)?["']/g;
const PATIENCE_MILLISECONDS = 30_000;

function request(url: URL): Promise<Response | undefined> {
  return fetch(url, { cache: "no-cache", signal: AbortSignal.timeout(PATIENCE_MILLISECONDS) }).catch(() => undefined);
}

async function bodyOf({ body, url }: Response): Promise<Uint8Array> {
  return body ? readWithinLimit(body, url) : new Uint8Array();
}

async function fetchText(url: URL): Promise<string | undefined> {
  const response = await request(url);
  // Some servers answer with the page itself for a file that they lack.
  if (!response?.ok || response.headers.get("Content-Type")?.includes("html")) return undefined;
  return decodeText(await bodyOf(response));
}

function filesNamedBy(model: ModelDocument): string[] {
  return allDiagrams(model)
    .flatMap(({ blocks = [] }) => blocks)
    .flatMap(({ type, params }) => filesIn(BLOCKS.get(type)?.params, params))
    .flatMap(({ file }) => (isExpression(file) ? Array.from(file.matchAll(QUOTED), ([, , text]) => text) : file))
    .concat(allDiagrams(model).flatMap(({ setup = [] }) => setup));
}

/** The model with the code from beside it taken in. A file that is not there is left for checking to report. */
async function withCodeFrom(folder: URL, model: ModelDocument): Promise<ModelDocument> {
  const files = new Map(Object.entries(model.files ?? {}));
  const named = new Set(filesNamedBy(model).map((name) => resolveFileName(name)));
  const wanted = new Set(named);
  for (const name of wanted) {
    checkBulk({ count: wanted.size }, folder.href);
    for (const file of name === undefined ? [] : named.has(name) ? [name] : importCandidates(name)) {
      const path = file.split("/").map(encodeURIComponent).join("/");
      const text = files.get(file) ?? (await fetchText(new URL(path, folder)));
      if (text === undefined) continue;
      files.set(file, text);
      const mentioned = isMatlabFile(file) ? (await import("../../run/validate")).filesWantedBy({ file, text }) : [];
      for (const other of mentioned) [named, wanted].forEach((names) => names.add(other));
      for (const [, , , specifier] of text.matchAll(IMPORT)) wanted.add(resolveFileName(specifier, file));
      for (const [, called] of text.matchAll(CALLED_DIAGRAM)) {
        if (own(model.definitions, called)) continue;
        const diagram = resolveFileName(`${called}.tickloom.json`);
        named.add(diagram);
        wanted.add(diagram);
      }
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
  const text = await fetchText(new URL(MAIN_FILE, folder));
  if (text !== undefined) return withCodeFrom(folder, parseModel(text, name));
  throw new ModelError({
    cause: `The example "${name}" could not be loaded.`,
    cure: "Choose one from the model menu.",
  });
}

/** A relative address starts at the page. One that ends in "/" is a model's folder. */
export function hostedAddress(address: string): URL | undefined {
  const url = address.trim() !== "" && URL.canParse(address, document.baseURI) && new URL(address, document.baseURI);
  if (!url || !/^https?:$/.test(url.protocol)) return undefined;
  return url.pathname.endsWith("/") ? new URL(MAIN_FILE, url) : url;
}

/** A model file with the code beside it, or an archive. */
export async function fetchHosted(address: string): Promise<ModelDocument> {
  const url = hostedAddress(address);
  const refusal = (cause: string, cure: string) => new ModelError({ file: url?.href, cause, cure });
  if (!url) throw refusal(`"${address}" is not a web address.`, "Write it as ?model=https://host/lab.tickloom.json.");
  const response = await request(url);
  if (!response)
    throw refusal(
      "The model could not be fetched.",
      "Check the address and the connection. Another site must allow it, with the header Access-Control-Allow-Origin.",
    );
  if (!response.ok) throw refusal(`The server answers with the status ${response.status}.`, "Check the address.");
  if (response.headers.get("Content-Type")?.includes("html"))
    throw refusal("This is a web page, not a model.", "Use the address of the raw file.");
  const bytes = await bodyOf(response);
  const model = await modelFromBytes(bytes, url.href);
  return isArchive(bytes) ? model : withCodeFrom(new URL(response.url), model);
}
