// What a Node program imports from "tickloom". Its types and their comments are in tickloom.d.ts.
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import type { Values } from "../../model/document";
import { SIMULINK_FILE } from "../../model/folder";
import { withParameters } from "../../model/overrides";
import { isError, ModelError } from "../../model/problem";
import { loadModelFile } from "../load-model";
import { runInWorker } from "../run-in-worker";
import { checkOptions, copyAsDocument, copyAsJson, describeArgument, isPlainObject, type Rule } from "./arguments";
import { withPublicErrors } from "./errors";
import { publicResults } from "./results";
import type * as Api from "./tickloom";

// A model's code gets these from its run. They are here so that the package's types, which an editor uses, are true.
export * from "../../library";
export { TickloomError } from "./errors";

const LOAD_RULES: Record<keyof Api.LoadOptions, Rule> = {
  folder: [(value) => typeof value === "string", "a folder's path"],
};

const SIMULATE_RULES: Record<keyof Api.SimulateOptions, Rule> = {
  parameters: [isPlainObject, "an object of values by name"],
  seed: [Number.isSafeInteger, "a whole number"],
  stopTime: [(value) => Number.isFinite(value) && (value as number) >= 0, "a number of seconds, 0 or more"],
  signal: [(value) => value instanceof AbortSignal, "an AbortSignal, such as AbortSignal.timeout(10_000)"],
};

function read(source: unknown): { model: object; folder?: string } {
  if (isPlainObject(source)) return { model: copyAsDocument(source) };
  const path = source instanceof URL && source.protocol === "file:" ? fileURLToPath(source) : source;
  if (typeof path !== "string")
    throw new ModelError({
      cause: `loadModel is given ${source instanceof URL ? source.href : describeArgument(source)}.`,
      cure: "Give it a path, a file: URL, example:NAME, or the object that a model file holds.",
    });
  if (SIMULINK_FILE.test(path))
    throw new ModelError({
      file: path,
      cause: "loadModel reads model files, and this is a Simulink diagram.",
      cure: 'Convert it with "tickloom import".',
    });
  return loadModelFile(path);
}

export const loadModel: typeof Api.loadModel = (source, options = {}) =>
  withPublicErrors(() => {
    checkOptions("loadModel", options, LOAD_RULES);
    const loaded = read(source);
    const folder = options.folder ?? loaded.folder;
    // In full, since the program may change its working folder before it simulates.
    return { document: loaded.model as Api.ModelDocument, ...(folder !== undefined && { folder: resolve(folder) }) };
  });

export const simulate: typeof Api.simulate = (given, options = {}) =>
  withPublicErrors(async () => {
    if (!isPlainObject(given) || !isPlainObject(given.document) || typeof (given.folder ?? "") !== "string")
      throw new ModelError({
        cause: `simulate is given ${describeArgument(given)}.`,
        cure: 'Give it the result of "await loadModel(…)".',
      });
    checkOptions("simulate", options, SIMULATE_RULES);
    const { parameters = {}, seed, stopTime, signal } = options;
    const values = new Map(Object.entries(copyAsJson(parameters, "parameters") as Values));
    const model = withParameters(copyAsDocument(given.document), values);
    // The caller's flags for Node, such as --input-type, are not meant for our worker, and some keep it from starting.
    const outcome = await runInWorker({ model, folder: given.folder }, { seed, stopTime }, { signal, execArgv: [] });
    if (outcome.progress.status === "invalid") throw new ModelError(outcome.progress.problems.filter(isError));
    return publicResults(outcome);
  });
