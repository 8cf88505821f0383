import { hostname } from "node:os";
import { ModelError } from "../../model/problem";
import { counted } from "../../text/wording";
import { ExitStatus } from "../exit";
import { runHere } from "./run-here";
import { readBatches } from "./slurm-job";
import { SweepFolder } from "./sweep-folder";

/** One task of a job array, on a node. What it prints is its log. */
export async function slurmTask(path: string, batchesFile: string): Promise<ExitStatus> {
  const { SLURM_ARRAY_TASK_ID: task, SLURM_CPUS_PER_TASK: cores } = process.env;
  const batch = readBatches(batchesFile)[Number(task)] as number[] | undefined;
  if (!batch) throw new ModelError({ cause: "This is no task of a sweep.", cure: 'Use "tickloom sweep --slurm".' });
  const folder = SweepFolder.open(path);
  // A task that Slurm has started anew has done some already.
  const left = () => batch.filter((index) => index < folder.total && !folder.has(index));
  const wanted = left();
  const jobs = Number(cores) || 1;
  console.log(`Task ${task} on ${hostname()} has ${counted(wanted.length, "run")} to do, ${jobs} at a time.`);
  await runHere(folder, { jobs, wanted });
  const { length } = left();
  console.log(length === 0 ? `Task ${task} is done.` : `Task ${task} was ended with ${counted(length, "run")} left.`);
  return length === 0 ? ExitStatus.Done : ExitStatus.Interrupted;
}
