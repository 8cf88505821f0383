import type { ModelDocument } from "../../model/document";
import type { Plan } from "./plan";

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
