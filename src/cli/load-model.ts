import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Json, ModelDocument } from "../model/document";
import { parseTypedValue, withParameters } from "../model/overrides";
import { ModelError } from "../model/problem";
import { decodeText, parseModel } from "../model/read";
import { didYouMean, quoteAll } from "../text/wording";
import { systemCause } from "./exit";
import { IDE_FOLDER } from "./places";

const EXAMPLE_PREFIX = "example:";

function examplePath(name: string): string {
  const folder = join(IDE_FOLDER, "examples");
  const names = readdirSync(folder, { withFileTypes: true }).flatMap((entry) =>
    entry.isDirectory() ? [entry.name] : [],
  );
  if (names.includes(name)) return join(folder, name, "model.tickloom.json");
  throw new ModelError({
    cause: `There is no example "${name}".`,
    cure: didYouMean(name, names) ?? `The examples are ${quoteAll(names)}.`,
  });
}

function parseAssignment(assignment: string): [string, Json] {
  const equals = assignment.indexOf("=");
  if (equals > 0) return [assignment.slice(0, equals).trim(), parseTypedValue(assignment.slice(equals + 1))];
  throw new ModelError({ cause: `--set is given "${assignment}".`, cure: "Write it as --set name=value." });
}

/** Reads the MODEL of a command, with the values of its `--set` flags. */
export function loadModel(
  given: string,
  assignments: readonly string[] = [],
): { model: ModelDocument; folder: string } {
  const path = given.startsWith(EXAMPLE_PREFIX) ? examplePath(given.slice(EXAMPLE_PREFIX.length)) : given;
  let bytes: Uint8Array;
  try {
    bytes = readFileSync(path);
  } catch (error) {
    throw new ModelError({
      file: given,
      cause: `The model cannot be read: ${systemCause(error)}.`,
      cure: "Name a .tickloom.json file, or an example as example:NAME.",
    });
  }
  const model = withParameters(parseModel(decodeText(bytes), given), new Map(assignments.map(parseAssignment)));
  return { model, folder: dirname(path) };
}
