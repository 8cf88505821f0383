import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, openSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { hostname, tmpdir } from "node:os";
import { join } from "node:path";
import { expect, vi } from "vitest";

const PATH = `${process.env.PATH}:/usr/sbin:/sbin`;
const PATIENCE = { timeout: 30_000, interval: 200 };
const PROGRAMS = "slurmctld slurmd sbatch squeue scancel sinfo munged mungekey unshare nsenter setpriv ip".split(" ");

/** Why no cluster can be started here, if so. */
export function slurmObstacle(): string | undefined {
  const absent = PROGRAMS.find((name) => !PATH.split(":").some((folder) => existsSync(join(folder, name))));
  if (absent) return `${absent} is not installed`;
  if (process.getuid?.() !== 0) return "it needs root";
  return spawnSync("unshare", ["-n", "true"]).status === 0 ? undefined : "unshare -n is not allowed";
}

const configuration = (folder: string, host: string) => `ClusterName=test
SlurmctldHost=${host}(127.0.0.1)
SlurmUser=root
AuthInfo=socket=${folder}/munge.sock
MailProg=/bin/true
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
ProctrackType=proctrack/linuxproc
StateSaveLocation=${folder}/state
SlurmdSpoolDir=${folder}/spool
SlurmctldPidFile=${folder}/slurmctld.pid
SlurmdPidFile=${folder}/slurmd.pid
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0
SlurmdParameters=config_overrides
NodeName=${host} NodeAddr=127.0.0.1 CPUs=4
PartitionName=main Nodes=ALL Default=YES State=UP
`;

/** A real Slurm of one node. It would listen on every interface, so it gets a network of its own, with loopback alone. */
export class Cluster {
  private readonly folder = mkdtempSync(join(tmpdir(), "slurm-"));
  private readonly env = { PATH, SLURM_CONF: join(this.folder, "slurm.conf") };
  private readonly daemons = [];

  async start(): Promise<void> {
    const { folder, env } = this;
    for (const name of ["state", "spool"]) mkdirSync(join(folder, name));
    writeFileSync(env.SLURM_CONF, configuration(folder, hostname().split(".")[0]));
    spawnSync("mungekey", ["--create", `--keyfile=${folder}/munge.key`], { env });
    const log = join(folder, "daemons.log");
    const output = openSync(log, "a");
    // They end with this process, even if it is killed.
    const startDaemon = (command) =>
      this.daemons.push(
        spawn("setpriv", ["--pdeathsig", "TERM", ...command], { env, stdio: ["ignore", output, output] }),
      );
    const until = (isReady) => vi.waitFor(() => expect(isReady(), readFileSync(log, "utf8")).toBe(true), PATIENCE);

    // Without a second address, Slurm cannot resolve its own name.
    const network = 'ip link set lo up && ip address add 127.0.0.2/8 dev lo && exec "$@"';
    const files = ["key", "pid", "seed"].map((kind) => `--${kind}-file=${folder}/munge.${kind}`);
    const munged = ["munged", "--foreground", "--force", `--socket=${folder}/munge.sock`, ...files];
    startDaemon(["unshare", "-n", "sh", "-c", network, "sh", ...munged]);
    // Only now is it certain that munged is in the new network, which the others join.
    await until(() => existsSync(join(folder, "munge.sock")));
    for (const name of ["slurmctld", "slurmd"]) startDaemon(["nsenter", ...this.inside([name, "-D"])]);
    await until(() => this.run(["sinfo", "--noheader", "--format=%T"]).stdout === "idle\n");
  }

  run(command: string[], cwd?: string) {
    return spawnSync("nsenter", this.inside(command), { env: this.env, cwd, encoding: "utf8", timeout: 50_000 });
  }

  spawn(command: string[], cwd?: string) {
    return spawn("nsenter", this.inside(command), { env: this.env, cwd, timeout: 50_000 });
  }

  async untilIdle(): Promise<void> {
    await vi.waitFor(
      () => expect(this.run(["squeue", "--noheader"])).toMatchObject({ status: 0, stdout: "" }),
      PATIENCE,
    );
  }

  async stop(): Promise<void> {
    try {
      // A job that a failed test has left would outlive the daemons.
      if (this.daemons.length === 3 && this.run(["scancel", "--partition=main"]).status === 0) await this.untilIdle();
    } finally {
      // Gently, so that they end their own helpers, and munged last, which they need for that.
      for (const daemon of this.daemons.toReversed()) {
        if (daemon.exitCode !== null || daemon.signalCode !== null) continue;
        const timer = setTimeout(() => daemon.kill("SIGKILL"), 5000);
        daemon.kill();
        await once(daemon, "exit");
        clearTimeout(timer);
      }
      rmSync(this.folder, { recursive: true });
    }
  }

  private inside(command: string[]): string[] {
    return [`--target=${this.daemons[0].pid}`, "--net", ...command];
  }
}
