import { counted } from "../../text/wording";
import { type ExitStatus, OutputError } from "../exit";
import { interruptible } from "../interruption";
import { concludeSweep, howToGoOn } from "../sweep/conclude";
import { type PlanFlags, prepareSweep } from "../sweep/prepare";
import { withProgress } from "../sweep/progress";
import { runHere } from "../sweep/run-here";
import { checkSlurmFlags, runOnSlurm, type SlurmFlags } from "../sweep/slurm";

export interface SweepFlags extends PlanFlags, SlurmFlags {
  jobs?: number;
  strict?: boolean;
}

export async function sweep(given: string, sbatchOptions: string[], flags: SweepFlags): Promise<ExitStatus> {
  checkSlurmFlags(flags, sbatchOptions);
  const folder = await prepareSweep(given, flags);
  if (folder.done > 0)
    console.log(`Found ${folder.done.toLocaleString("en")} of ${counted(folder.total, "run")} done.`);
  try {
    if (flags.slurm) {
      const earlyEnd = await interruptible((signal) => runOnSlurm(folder, flags, sbatchOptions, signal));
      if (earlyEnd !== undefined) return earlyEnd;
    } else await withProgress(folder, () => runHere(folder, { jobs: flags.jobs }));
    return await concludeSweep(folder, folder.manifest.model.name ?? given, flags.strict);
  } catch (error) {
    throw error instanceof OutputError ? new OutputError(`${error.message} ${howToGoOn(folder)}`) : error;
  }
}
