import { counted } from "../../text/wording";
import type { ExitStatus } from "../exit";
import { OutputError } from "../output";
import { concludeSweep, howToGoOn } from "../sweep/conclude";
import { type PlanFlags, prepareSweep } from "../sweep/prepare";
import { withProgress } from "../sweep/progress";
import { runHere } from "../sweep/run-here";

export interface SweepFlags extends PlanFlags {
  jobs?: number;
  strict?: boolean;
}

export async function sweep(given: string, flags: SweepFlags): Promise<ExitStatus> {
  const folder = await prepareSweep(given, flags);
  if (folder.done > 0)
    console.log(`Found ${folder.done.toLocaleString("en")} of ${counted(folder.total, "run")} done.`);
  try {
    await withProgress(folder, () => runHere(folder, { jobs: flags.jobs }));
    return await concludeSweep(folder, folder.manifest.model.name ?? given, flags.strict);
  } catch (error) {
    throw error instanceof OutputError ? new OutputError(`${error.message} ${howToGoOn(folder)}`) : error;
  }
}
