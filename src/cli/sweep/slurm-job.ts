// What a sweep's folder holds for Slurm: the latest job, the runs that each job was given, and the logs.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import * as z from "zod/mini";
import { ModelError } from "../../model/problem";
import { counted } from "../../text/wording";
import { printable, systemCause } from "../exit";
import { randomName, writeWhole, writing } from "../output";
import { COMMAND_FILE } from "../places";
import { logOptions, sbatch } from "./slurm-commands";
import type { SweepFolder } from "./sweep-folder";

/** Well below Slurm's usual limit of 1001, and below most sites' limits on a user's jobs. */
const USUAL_TASKS = 100;
/** The command comes as its arguments, so no path is ever read by a shell. */
const TASK_SCRIPT = '#!/bin/sh\nexec "$@"\n';

const jobSchema = z.object({
  id: z.string().check(z.regex(/^\d+$/)),
  cluster: z.optional(z.string()),
  planHash: z.string(),
});
const batchesSchema = z.array(z.array(z.int().check(z.gte(0))));

export type Job = z.infer<typeof jobSchema>;

export interface Submission {
  tasks?: number;
  /** How many tasks may run at once. */
  jobs?: number;
  sbatchOptions: readonly string[];
}

export const slurmFolderOf = ({ path }: SweepFolder): string => join(path, "slurm");
const jobFileOf = (folder: SweepFolder) => join(slurmFolderOf(folder), "job.json");

export function planHashOf({ manifest }: SweepFolder): string {
  return createHash("sha256").update(JSON.stringify(manifest.plan)).digest("hex");
}

function readJson<Data>(file: string, schema: z.ZodMiniType<Data>, cure: string): Data {
  try {
    return schema.parse(JSON.parse(readFileSync(file, "utf8")));
  } catch (error) {
    const cause =
      error instanceof Error && "syscall" in error ? `It cannot be read: ${systemCause(error)}.` : "It is damaged.";
    throw new ModelError({ file, cause, cure });
  }
}

export function latestJob(folder: SweepFolder): Job | undefined {
  const file = jobFileOf(folder);
  return existsSync(file) ? readJson(file, jobSchema, "Delete it, once squeue shows no job of this sweep.") : undefined;
}

/** For each task, the indexes of its runs. */
export function readBatches(file: string): number[][] {
  return readJson(file, batchesSchema, "Every node must see the sweep's folder, under the same path.");
}

/** Dealt out in turn, since neighbours have the same values, and would make one task slow and another quick. */
function batchesOf(runs: readonly number[], mostTasks: number): number[][] {
  const batches = Array.from({ length: Math.min(mostTasks, runs.length) }, (): number[] => []);
  runs.forEach((run, turn) => batches[turn % batches.length].push(run));
  return batches;
}

/** Hands the missing runs to Slurm as one job array. */
export async function submit(folder: SweepFolder, { tasks = USUAL_TASKS, jobs, sbatchOptions }: Submission) {
  const place = resolve(slurmFolderOf(folder));
  const [script, batchesFile] = [join(place, "task.sh"), join(place, `batches-${randomName()}.json`)];
  const runs = [...folder.missing()];
  const batches = batchesOf(runs, tasks);
  writing(place, () => mkdirSync(place, { recursive: true }));
  writeWhole(script, [TASK_SCRIPT]);
  writeWhole(batchesFile, [JSON.stringify(batches)]);

  const array = `--array=0-${batches.length - 1}${jobs === undefined ? "" : `%${jobs}`}`;
  const command = [process.execPath, COMMAND_FILE, "slurm-task", resolve(folder.path), batchesFile];
  let job: Job;
  try {
    // Of a repeated option the last wins, so the user's come after ours.
    const id = await sbatch([array, "--job-name=tickloom", ...logOptions(place), ...sbatchOptions, script, ...command]);
    job = { ...id, planHash: planHashOf(folder) };
  } catch (error) {
    rmSync(batchesFile, { force: true });
    throw error;
  }
  console.log(
    printable(`Submitted job ${job.id}: ${counted(runs.length, "run")} in ${counted(batches.length, "task")}.`),
  );
  writeWhole(jobFileOf(folder), [JSON.stringify(job), "\n"]);
  return job;
}
