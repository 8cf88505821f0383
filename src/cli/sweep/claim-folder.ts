import { existsSync, linkSync, readdirSync, renameSync } from "node:fs";
import { join } from "node:path";
import { version } from "../../../package.json";
import type { ModelDocument } from "../../model/document";
import { ModelError } from "../../model/problem";
import { SWEEP_FORMAT, type SweepManifest } from "../../run/sweep/manifest";
import { differencesBetween } from "../../run/sweep/model-essence";
import type { Plan } from "../../run/sweep/plan";
import { quoteAll } from "../../text/wording";
import { systemCause } from "../exit";
import { prepareFolder, writeWhole, writing } from "../output";
import { hashOfModel } from "./model-hash";
import { whatIsLost } from "./plans";
import { MANIFEST_FILE, PARTIAL_TABLE_FILE, readManifest, SweepFolder, TABLE_FILE } from "./sweep-folder";

const textOf = (manifest: SweepManifest) => [JSON.stringify(manifest, undefined, 2), "\n"];

/** Of two sweeps that start at once, the first keeps the folder. */
function publishUnlessTaken(draft: string, file: string): void {
  try {
    linkSync(draft, file);
  } catch {
    // Not every file system has links.
    if (!existsSync(file)) renameSync(draft, file);
  }
}

function visibleEntries(path: string): string[] {
  try {
    return readdirSync(path).filter((name) => !name.startsWith("."));
  } catch (error) {
    throw new ModelError({ cause: `The folder "${path}" cannot be read: ${systemCause(error)}.` });
  }
}

/**
 * Starts a sweep's folder, or goes on with one that has the same model and no run outside this plan. Any other folder is
 * refused with a `ModelError`, and left as it is.
 */
export function claimFolder(path: string, model: ModelDocument, plan: Plan): SweepFolder {
  function refuse(cause: string, cure: string): never {
    throw new ModelError({ cause: `The folder "${path}" ${cause}`, cure });
  }
  const file = join(path, MANIFEST_FILE);
  const modelHash = hashOfModel(model);
  prepareFolder(path);
  const entries = visibleEntries(path);
  if (entries.length === 0)
    writeWhole(file, textOf({ format: SWEEP_FORMAT, version, modelHash, plan, model }), publishUnlessTaken);
  else if (!entries.includes(MANIFEST_FILE))
    refuse(
      `is no sweep's, and is not empty: it has ${quoteAll(entries, "and", 3)}.`,
      "Give --out a new or empty folder.",
    );

  const earlier = readManifest(path);
  const lost = whatIsLost(earlier.plan, plan);
  if (earlier.modelHash !== modelHash)
    refuse(
      `was made from another model: they differ in ${quoteAll(differencesBetween(earlier.model, model))}.`,
      "Give --out another folder, or undo the change.",
    );
  if (lost !== undefined)
    refuse(
      `holds another sweep, which ${lost}.`,
      "Give --out another folder. A sweep can only gain values and seeds, or get another time limit.",
    );
  if (JSON.stringify(earlier.plan) === JSON.stringify(plan)) return new SweepFolder(path, earlier);

  // runs.csv is there only while it has every run of the plan.
  const table = join(path, TABLE_FILE);
  if (existsSync(table)) writing(table, () => renameSync(table, join(path, PARTIAL_TABLE_FILE)));
  const manifest = { ...earlier, plan };
  writeWhole(file, textOf(manifest));
  return new SweepFolder(path, manifest);
}
