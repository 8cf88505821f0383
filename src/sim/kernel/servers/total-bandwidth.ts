import { SimulationError } from "../../devs/error";
import { type Ticks, toSeconds } from "../../devs/time";
import type { Kernel } from "../api";
import { positive } from "../checks";
import { Registry } from "../registry";
import type { Scheduler } from "../scheduler";
import type { Task } from "../task";
import { Server } from "./server";

/** Spuri and Buttazzo's total bandwidth server. It gives each job a deadline from its WCET, and enforces nothing. */
class TotalBandwidthServer extends Server {
  /** The last that it gave, before rounding, so that rounding does not add up. */
  private deadline = 0;

  constructor(
    scheduler: Scheduler,
    name: string,
    private readonly bandwidth: number,
  ) {
    super(scheduler, `TBS "${name}"`);
  }

  override attach(task: Task): void {
    if (!task.isWcetSet) {
      throw new SimulationError({
        cause: `Task "${task.name}" is attached to the ${this.title} before it has a WCET, which its deadlines come from.`,
        cure: "Call tt.setWCET first.",
      });
    }
    super.attach(task);
    const { scheduler } = this;
    task.listeners.push({
      arrived: (job) => {
        this.deadline = Math.max(job.arrival, this.deadline) + task.wcet / this.bandwidth;
        job.serverDeadline = Math.round(this.deadline);
      },
      // It goes behind its equals among the others that this step releases.
      released: () => scheduler.defer(() => scheduler.jobs.placeAgain(task)),
    });
  }

  override deadlineOf({ job }: Task): Ticks | undefined {
    return job?.serverDeadline;
  }

  inspect(): unknown {
    return { lastDeadline: toSeconds(this.deadline) };
  }
}

export function totalBandwidthPrimitives(scheduler: Scheduler) {
  const servers = scheduler.roster.register(new Registry<TotalBandwidthServer>("TBS", "createTBS"));
  return {
    createTBS(given, bandwidth) {
      const name = servers.newName(given);
      servers.add(
        name,
        new TotalBandwidthServer(scheduler, name, positive(bandwidth, `The bandwidth of the TBS "${name}"`)),
      );
    },
    attachTBS: (task, server) => servers.get(server).attach(scheduler.roster.tasks.get(task)),
  } satisfies Partial<Kernel>;
}
