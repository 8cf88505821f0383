// Slurm's own programs. They are started without a shell, so every argument arrives as it is.
import { spawn } from "node:child_process";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { ModelError } from "../../model/problem";
import { printable, systemCause } from "../exit";

export interface JobId {
  id: string;
  /** Only if sbatch was told to use another cluster. */
  cluster?: string;
}

/** One that has not ended. */
export interface QueuedTask {
  isPending: boolean;
  /** Slurm's word for why it is pending. */
  reason: string;
}

/** Options of sbatch that would take the array away, or hold back the job's id. */
const OWN_OPTIONS = /^(?:--(?:array|wrap|wait|quiet)(?:=|$)|-a|-[WQ]$)/;
/** Variables that would make sbatch wait, or hide the job from squeue. */
const OWN_VARIABLES = /^(?:SBATCH_WAIT$|SQUEUE_)/;

async function call(program: string, args: readonly string[], signal?: AbortSignal) {
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !OWN_VARIABLES.test(name)));
  // Out of the reach of Ctrl+C, which could leave a job whose id nobody knows.
  const child = spawn(program, args, { env, signal, detached: true, stdio: ["ignore", "pipe", "pipe"] });
  const ending = new Promise((resolve, reject) => child.on("error", reject).on("close", resolve));
  try {
    const [status, output, remarks] = await Promise.all([ending, text(child.stdout), text(child.stderr)]);
    return { isDone: status === 0, output: output.trim(), remarks: remarks.trim() };
  } catch (error) {
    const isAbsent = (error as NodeJS.ErrnoException).code === "ENOENT";
    throw new ModelError({
      cause: `Slurm's ${program} ${isAbsent ? "is not on the PATH" : `cannot be started: ${systemCause(error)}`}.`,
      cure: "Run this on a cluster's login node, or leave out --slurm to run on this machine.",
    });
  }
}

export function checkSbatchOptions(options: readonly string[]): void {
  const own = options.find((option) => OWN_OPTIONS.test(option));
  if (own === undefined) return;
  throw new ModelError({
    cause: `The option "${own}" cannot be passed to sbatch, since the sweep makes the array and follows it.`,
    cure: "Use --tasks, --jobs or --detach, before the --.",
  });
}

/** Where Slurm writes the tasks' logs. It takes the whole path for a pattern. */
export function logOptions(folder: string): string[] {
  // A backslash turns all patterns off, so the tasks must then share a file.
  const pattern = folder.includes("\\")
    ? join(folder.replaceAll("\\", "\\\\"), "tasks.log")
    : join(folder.replaceAll("%", "%%"), "%A_%a.log");
  return [`--output=${pattern}`, "--open-mode=append"];
}

export async function sbatch(args: readonly string[]): Promise<JobId> {
  const { isDone, output, remarks } = await call("sbatch", ["--parsable", ...args]);
  // A site's own rules may print more lines.
  const [, id, cluster] = /^(\d+)(?:;(\S+))?$/m.exec(output) ?? [];
  if (remarks) process.stderr.write(printable(`${remarks}\n`));
  if (isDone && id) return { id, cluster };
  throw new ModelError({
    cause: isDone ? `sbatch has given no job's id${output && `, but "${output}"`}.` : "sbatch has refused the job.",
    cure: /job array spec|submit limit/i.test(remarks)
      ? "This cluster may need fewer --tasks."
      : "Check the options after the --, and that Slurm is up.",
  });
}

const clusterOptions = ({ cluster }: JobId) => (cluster === undefined ? [] : [`--clusters=${cluster}`]);

export const cancelCommand = (job: JobId): string => ["scancel", ...clusterOptions(job), job.id].join(" ");

/** Empty once the job has ended. Throws a `ModelError` if Slurm cannot say. */
export async function squeue(job: JobId, signal: AbortSignal): Promise<QueuedTask[]> {
  const args = ["--noheader", "--all", "--array", "--format=%T|%r", `--jobs=${job.id}`, ...clusterOptions(job)];
  const { isDone, output, remarks } = await call("squeue", args, signal);
  // Slurm forgets a job some minutes after its end.
  if (!isDone && !remarks.includes("Invalid job id"))
    throw new ModelError({
      cause: `squeue cannot say whether job ${job.id} has ended: ${remarks.replace(/\.$/, "")}.`,
      cure: "Nothing more is submitted until it can.",
    });
  const lines = output.matchAll(/^(\w+)\|(.*)$/gm);
  return Array.from(lines, ([, state, reason]) => ({ isPending: state === "PENDING", reason }));
}
