import { setTimeout as sleep } from "node:timers/promises";
import { ModelError, problem } from "../../model/problem";
import { counted } from "../../text/wording";
import { ExitStatus, printable, printProblems, warn } from "../exit";
import { clearProgress } from "../progress-bar";
import { howToGoOn, partialTable } from "./conclude";
import { withProgress } from "./progress";
import { cancelCommand, checkSbatchOptions, type QueuedTask, squeue } from "./slurm-commands";
import { type Job, latestJob, planHashOf, slurmFolderOf, submit } from "./slurm-job";
import type { SweepFolder } from "./sweep-folder";

export interface SlurmFlags {
  slurm?: boolean;
  detach?: boolean;
  tasks?: number;
  jobs?: number;
}

/** A cluster's controller and disks are shared, so the pauses between looks grow with the time waited. */
const PAUSE = { leastMilliseconds: 250, mostMilliseconds: 30_000, shareOfWait: 0.1 };
/** Every task is pending for a moment. */
const NO_REASON = "None";

export function checkSlurmFlags({ slurm, detach, tasks }: SlurmFlags, sbatchOptions: readonly string[]): void {
  const [first] = sbatchOptions;
  if (first !== undefined && !first.startsWith("-"))
    throw new ModelError({
      cause: `sweep takes one model, and is also given "${first}".`,
      cure: "Put quotes around a value that has spaces.",
    });
  const stray = detach ? "--detach" : tasks !== undefined ? "--tasks" : first && "What follows the --";
  if (stray && !slurm) throw new ModelError({ cause: `${stray} is for a sweep on Slurm.`, cure: "Add --slurm." });
  checkSbatchOptions(sbatchOptions);
}

function whyPending(tasks: readonly QueuedTask[]): string | undefined {
  return tasks.every(({ isPending }) => isPending)
    ? tasks.find(({ reason }) => reason !== NO_REASON)?.reason
    : undefined;
}

/** Until every run has a row, or the job has ended, or the signal comes. */
async function follow(folder: SweepFolder, job: Job, signal: AbortSignal): Promise<void> {
  const began = performance.now();
  const told = new Set<string>();
  function tellOnce(text: string): void {
    if (told.has(text)) return;
    told.add(text);
    clearProgress();
    process.stderr.write(printable(`${text}\n`));
  }
  for (let hasEnded = false; !hasEnded && folder.done < folder.total && !signal.aborted;) {
    const pause = Math.max(PAUSE.leastMilliseconds, PAUSE.shareOfWait * (performance.now() - began));
    try {
      await sleep(Math.min(pause, PAUSE.mostMilliseconds), undefined, { signal });
      const tasks = await squeue(job, signal);
      const reason = whyPending(tasks);
      if (reason) tellOnce(`Job ${job.id} is pending. Slurm's reason: ${reason}.`);
      hasEnded = tasks.length === 0;
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof ModelError)) throw error;
      // The job outlives a controller's restart, so the wait does too.
      tellOnce(`warning: ${error.problems[0].cause} The wait goes on.`);
    }
    // After the queue, so that a job that has ended has written all that it will.
    folder.refresh();
  }
}

const whereLogsAre = (folder: SweepFolder) =>
  `Its logs say why: they are in "${slurmFolderOf(folder)}", unless sbatch was given --output.`;

const endedEarly = (folder: SweepFolder, { id }: Job) =>
  `Job ${id} has ended with ${counted(folder.total - folder.done, "run")} missing. ${whereLogsAre(folder)}`;

const howToFollow = (job: Job) =>
  `Job ${job.id} goes on. The same command gathers its results, and "${cancelCommand(job)}" ends it.`;

/** The job that an earlier command has submitted, if it has not ended. */
async function jobUnderWay(folder: SweepFolder, signal: AbortSignal): Promise<Job | undefined> {
  const job = latestJob(folder);
  if (!job) return undefined;
  const tasks = await squeue(job, signal).catch((error: unknown) => {
    if (!signal.aborted) throw error;
  });
  if (!tasks) return job;
  folder.refresh();
  if (tasks.length > 0) {
    const pending = tasks.filter(({ isPending }) => isPending).length;
    const state = `${counted(tasks.length - pending, "task")} running and ${pending} pending`;
    console.log(`Job ${job.id} has ${state}, so nothing is submitted now.`);
    return job;
  }
  if (folder.done < folder.total && job.planHash === planHashOf(folder)) warn(endedEarly(folder, job));
  return undefined;
}

/** Has Slurm do the missing runs. Gives the exit status if the command ends here, and nothing if every run has its row. */
export async function runOnSlurm(
  folder: SweepFolder,
  { detach, tasks, jobs }: SlurmFlags,
  sbatchOptions: readonly string[],
  signal: AbortSignal,
): Promise<ExitStatus | undefined> {
  const isWhole = () => folder.done === folder.total;
  let job = isWhole() ? undefined : await jobUnderWay(folder, signal);
  while (!isWhole()) {
    const current = (job ??= await submit(folder, { tasks, jobs, sbatchOptions }));
    if (!detach) await withProgress(folder, () => follow(folder, current, signal));
    if (isWhole()) break;
    if (signal.aborted) {
      process.stderr.write(printable(`Interrupted. ${howToFollow(job)}\n`));
      return ExitStatus.Interrupted;
    }
    if (detach) {
      console.log(printable(howToFollow(job)));
      return ExitStatus.Done;
    }
    if (job.planHash === planHashOf(folder)) {
      printProblems([problem({ cause: endedEarly(folder, job), cure: howToGoOn(folder) + partialTable(folder) })]);
      return ExitStatus.Failed;
    }
    // The sweep has grown since that job was submitted.
    job = undefined;
  }
  return undefined;
}
