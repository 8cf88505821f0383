import { readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { problemsOf } from "../import/report-text";
import type { Json, ModelDocument } from "../model/document";
import { SIMULINK_FILE } from "../model/folder";
import { parseTypedValue, withParameters } from "../model/overrides";
import { ModelError, type Problem } from "../model/problem";
import { decodeText, parseModel } from "../model/read";
import { didYouMean, quoteAll } from "../text/wording";
import { systemCause } from "./exit";
import { importInWorker } from "./import-in-worker";
import { checkSizeOnDisk } from "./model-folder";
import { ideFolder } from "./places";

const EXAMPLE_PREFIX = "example:";

function examplePath(name: string): string {
  const folder = join(ideFolder(), "examples");
  const names = readdirSync(folder, { withFileTypes: true }).flatMap((entry) =>
    entry.isDirectory() ? [entry.name] : [],
  );
  if (names.includes(name)) return join(folder, name, "model.tickloom.json");
  throw new ModelError({
    cause: `There is no example "${name}".`,
    cure: didYouMean(name, names) ?? `The examples are ${quoteAll(names)}.`,
  });
}

/** The name and the text of a `--set` flag. */
export function splitAssignment(assignment: string, form = "name=value"): [name: string, text: string] {
  const equals = assignment.indexOf("=");
  if (equals > 0) return [assignment.slice(0, equals).trim(), assignment.slice(equals + 1)];
  throw new ModelError({ cause: `--set is given "${assignment}".`, cure: `Write it as --set ${form}.` });
}

export function parseAssignments(assignments: readonly string[] = []): Map<string, Json> {
  const texts = assignments.map((assignment) => splitAssignment(assignment));
  return new Map(texts.map(([name, text]) => [name, parseTypedValue(text)]));
}

/** The flags of every command that takes a MODEL. */
export interface ModelFlags {
  set?: string[];
  setup?: string;
}

export interface LoadedModel {
  model: ModelDocument;
  folder: string;
  /** That of the model's file. It has the same blocks and wires as `model`. */
  text?: string;
  isImported: boolean;
  /** What an import has to say, for the command to print. With an error among them, the model cannot run. */
  problems: Problem[];
}

export function loadModelFile(given: string, set?: readonly string[]): Pick<LoadedModel, "model" | "folder" | "text"> {
  const path = given.startsWith(EXAMPLE_PREFIX) ? examplePath(given.slice(EXAMPLE_PREFIX.length)) : given;
  let bytes: Uint8Array;
  try {
    checkSizeOnDisk(statSync(path).size, given);
    bytes = readFileSync(path);
  } catch (error) {
    if (error instanceof ModelError) throw error;
    throw new ModelError({
      file: given,
      cause: `The model cannot be read: ${systemCause(error)}.`,
      cure: "Name a .tickloom.json, .slx or .mdl file, or an example as example:NAME.",
    });
  }
  const text = decodeText(bytes).replace(/^\uFEFF/, "");
  return { model: withParameters(parseModel(text, given), parseAssignments(set)), folder: dirname(path), text };
}

/** Reads the MODEL of a command, with the values of its `--set` flags. A Simulink diagram is imported. */
export async function loadModel(given: string, { set, setup }: ModelFlags = {}): Promise<LoadedModel> {
  if (SIMULINK_FILE.test(given)) {
    const { model, entries } = await importInWorker(given, setup, parseAssignments(set));
    return { model, folder: dirname(given), isImported: true, problems: problemsOf(entries) };
  }
  if (setup !== undefined)
    throw new ModelError({
      cause: "--setup is for a .slx or .mdl file.",
      cure: 'A model file lists its scripts in "setup".',
    });
  return { ...loadModelFile(given, set), isImported: false, problems: [] };
}

/** A model file without a stop time is meant to be so. A diagram's `inf` is meant for a Stop button. */
export function requireStopTime(given: string, { model, isImported }: LoadedModel, stopTime: number | undefined): void {
  if (isImported && (stopTime ?? model.settings?.stopTime) === undefined)
    throw new ModelError({ file: given, cause: "The diagram's stop time is inf.", cure: "Give one with --stop." });
}
