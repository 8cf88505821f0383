import { SimulationError } from "../devs/error";
import { TimedEvent } from "./agenda";
import type { Kernel } from "./api";
import type { WorkWatch } from "./core";
import type { Scheduler } from "./scheduler";
import type { Task } from "./task";

/** The watches on tasks' deadlines and budgets. They only invoke a handler: the job goes on. */
export class Overruns {
  private readonly deadlineWatches = new Map<Task, TimedEvent>();
  private readonly budgetWatches = new Map<Task, WorkWatch>();

  constructor(private readonly scheduler: Scheduler) {}

  followDeadline(task: Task): void {
    const watch = this.deadlineWatches.get(task);
    if (watch?.isQueued) this.scheduler.agenda.place(watch, task.ownDeadline);
  }

  followBudget(task: Task): void {
    const watch = this.budgetWatches.get(task);
    if (watch && task === task.core.running && task.budget > 0) this.scheduler.watch(task, watch);
  }

  primitives(): Pick<Kernel, "attachDLHandler" | "attachWCETHandler"> {
    const { agenda } = this.scheduler;
    return {
      attachDLHandler: (name, handler) => {
        const { task, invoke } = this.prepare(name, handler, "DL", this.deadlineWatches);
        const watch = new TimedEvent(`${task.name} reaches its deadline`, invoke);
        this.deadlineWatches.set(task, watch);
        task.listeners.push({
          released: () => agenda.place(watch, task.ownDeadline),
          ended: () => agenda.remove(watch),
        });
      },
      attachWCETHandler: (name, handler) => {
        const { task, invoke } = this.prepare(name, handler, "WCET", this.budgetWatches);
        const description = `${task.name} uses up its budget`;
        this.budgetWatches.set(task, { description, ticket: 0, left: () => task.budget, fire: invoke });
        task.listeners.push({ gotCore: () => this.followBudget(task) });
      },
    };
  }

  private prepare(name: unknown, handlerName: unknown, kind: "DL" | "WCET", watched: ReadonlyMap<Task, unknown>) {
    const { roster, jobs } = this.scheduler;
    const task = roster.tasks.get(name);
    const handler = roster.handlers.get(handlerName);
    if (watched.has(task)) {
      throw new SimulationError({
        cause: `Task "${task.name}" already has a ${kind === "DL" ? "deadline" : "WCET"} handler.`,
        cure: "Attach one of each kind to a task.",
      });
    }
    const source = `${kind}timer:${task.name}`;
    return { task, invoke: () => jobs.arrive(handler, task.cause, source) };
  }
}
