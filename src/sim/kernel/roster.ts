import { SimulationError } from "../devs/error";
import type { ProcessorInfo } from "../ports/records";
import type { Activity, Handler } from "./activity";
import { Journal } from "./journal";
import { SWITCH_HANDLER } from "./kernel-work";
import { Registry } from "./registry";
import type { Scheduler } from "./scheduler";
import { Task } from "./task";

interface Inspectable {
  inspect(): unknown;
}

/** What a kernel's code has created, by name, and the rows of its tasks and handlers in the record. */
export class Roster {
  readonly tasks = new Registry<Task>("task", "createTask or tt.createPeriodicTask");
  readonly handlers = new Registry<Handler>("handler", "createHandler");
  /** In order of creation. */
  readonly activities: Activity[] = [];
  private readonly others: Registry<Inspectable>[] = [];
  private processor: ProcessorInfo | undefined = undefined;

  constructor(private readonly scheduler: Scheduler) {}

  add(activity: Task | Handler): void {
    activity.number = this.activities.push(activity) - 1;
    if (activity instanceof Task) this.tasks.add(activity.name, activity);
    else this.handlers.add(activity.name, activity);
    if (this.scheduler.calls.hasStarted) this.openTrack(activity);
  }

  /** Adds a kind of object to those that `inspect` shows. */
  register<Item extends Inspectable>(registry: Registry<Item>): Registry<Item> {
    this.others.push(registry);
    return registry;
  }

  inspectOthers(): Record<string, unknown> {
    const all = this.others.flatMap(({ kind, items }) =>
      [...items].map(([name, item]) => [`${kind} ${name}`, item.inspect()] as const),
    );
    return Object.fromEntries(all);
  }

  /** Where a task and a handler share the name, the task is meant. */
  find(name: unknown): Activity | undefined {
    return this.tasks.find(name) ?? this.handlers.find(name);
  }

  get(name: unknown): Activity {
    const found = this.find(name);
    if (found) return found;
    const known = new Registry<Activity>("task or handler", "createTask or tt.createHandler");
    for (const activity of this.activities) known.add(activity.name, activity);
    return known.get(name);
  }

  /** The named task, or else the caller. */
  taskOrCaller(name: unknown): Task {
    const { caller, place } = this.scheduler.calls;
    if (name !== undefined) return this.tasks.get(name);
    if (caller instanceof Task) return caller;
    throw new SimulationError({
      cause: `No task is named, and the caller is ${place}.`,
      cure: "Give the task's name as the last argument.",
    });
  }

  /** It sets a handler apart from a task of the same name. */
  recordedName({ kind, name }: Activity): string {
    return kind === "handler" && this.tasks.find(name) ? `${name} (handler)` : name;
  }

  /** After the init function. Only then is it known what the schedule shows, and under which names. */
  openTracks(): void {
    const { switches, context, path } = this.scheduler;
    this.processor = this.describeProcessor();
    for (const activity of this.activities) this.openTrack(activity);
    if (switches)
      switches.track = context.recorder.schedule(
        path,
        SWITCH_HANDLER,
        { processor: this.processor },
        switches.isRecorded,
      );
  }

  private openTrack(activity: Activity): void {
    const { isRecorded } = activity;
    const { context, path } = this.scheduler;
    const name = this.recordedName(activity);
    const origin = isRecorded ? (activity.code.place ?? context.locate(activity.origin)) : undefined;
    activity.track = context.recorder.schedule(path, name, { processor: this.processor, origin }, isRecorded);
    const series = context.recorder.jobs(path, name, isRecorded);
    if (series) activity.listeners.push((activity.journal = new Journal(this.scheduler, activity, series)));
  }

  private describeProcessor(): ProcessorInfo {
    const { cores, switches, outages } = this.scheduler;
    const { name: policy, isFixed } = this.scheduler.requirePolicy();
    const isWhole = this.activities.every(({ isRecorded }) => isRecorded);
    return {
      policy,
      cores: cores.length,
      isFixed,
      hasOverhead: switches !== undefined,
      isWhole,
      outages: outages?.isRecorded ? outages.index : undefined,
    };
  }
}
