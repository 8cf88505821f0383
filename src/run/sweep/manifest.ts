import * as z from "zod/mini";
import type { ModelDocument } from "../../model/document";
import { LIMITS } from "../../model/limits";
import { ModelError } from "../../model/problem";
import { parseModel } from "../../model/read";
import { type Plan, runCount } from "./plan";

export const SWEEP_FORMAT = "tickloom-sweep/1";

/** A sweep folder's `sweep.json`: all that is needed to repeat any of its runs. */
export interface SweepManifest {
  format: typeof SWEEP_FORMAT;
  /** Of the Tickloom that ran it. */
  version: string;
  /** Of all in the model that can change a result. */
  modelHash: string;
  plan: Plan;
  /** With every file that it reads. */
  model: ModelDocument;
}

const manifestSchema = z.looseObject({
  version: z.string(),
  modelHash: z.string(),
  plan: z.looseObject({
    axes: z.array(z.looseObject({ name: z.string(), values: z.array(z.unknown()).check(z.minLength(1)) })),
    seeds: z.array(z.int()).check(z.minLength(1)),
    stopTime: z.optional(z.number().check(z.nonnegative())),
    timeLimit: z.optional(z.number().check(z.positive())),
  }),
  model: z.looseObject({}),
});

/** Reads the text of a `sweep.json`, or throws a `ModelError` that names `file`. */
export function parseManifest(text: string, file: string): SweepManifest {
  function refuse(cause: string, cure = 'Use the sweep.json that "tickloom sweep" wrote, unchanged.'): never {
    throw new ModelError({ file, cause, cure });
  }
  let data: unknown;
  try {
    data = JSON.parse(text.replace(/^\uFEFF/, ""));
  } catch {
    refuse("The file is not valid JSON.");
  }
  const format = (data as { format?: unknown } | null)?.format;
  if (typeof format !== "string" || !/^tickloom-sweep\/[1-9]\d*$/.test(format))
    refuse(`It does not describe a sweep: its "format" is not "${SWEEP_FORMAT}".`);
  if (format !== SWEEP_FORMAT)
    refuse(
      `The sweep has the format "${format}", which is newer than this Tickloom's "${SWEEP_FORMAT}".`,
      "Upgrade Tickloom to open it.",
    );
  const issue = manifestSchema.safeParse(data).error?.issues[0];
  if (issue) refuse(`Its "${issue.path.join(".")}" is missing or damaged.`);

  const manifest = data as SweepManifest;
  if (runCount(manifest.plan) > LIMITS.runs) refuse(`It plans more than ${LIMITS.runs.toLocaleString("en")} runs.`);
  try {
    parseModel(JSON.stringify(manifest.model), file);
  } catch (error) {
    if (error instanceof RangeError) refuse("Its model is nested too deeply.");
    if (!(error instanceof ModelError)) throw error;
    // The places are those of the model's text alone.
    throw new ModelError(error.problems.map((found) => ({ ...found, line: undefined, column: undefined })));
  }
  return manifest;
}
