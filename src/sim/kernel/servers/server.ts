import { SimulationError } from "../../devs/error";
import type { Ticks } from "../../devs/time";
import type { Core } from "../core";
import type { Scheduler } from "../scheduler";
import type { Task } from "../task";

/** Finds what is wrong with the cores of a server's tasks. */
export type CoreCheck = () => { cause: string; cure: string } | undefined;

/** Has a say in when its tasks run. It follows their jobs through listeners, and overrides what it needs of this. */
export abstract class Server {
  readonly tasks = new Set<Task>();
  /** Replaces its tasks' keys under the standard policies. */
  readonly key: number | undefined = undefined;
  /** Whether its tasks may be given another core. */
  readonly allowsMoving: boolean = true;

  constructor(
    protected readonly scheduler: Scheduler,
    /** Such as `CBS "video"`. */
    readonly title: string,
  ) {}

  /** The absolute deadline that the task's present job is scheduled by, if not its own. */
  deadlineOf?(task: Task): Ticks | undefined;

  /** One of its tasks has received this much execution time. */
  charge?(executionTime: Ticks): void;

  /** The task is about to get the core. True if the server has taken it out of the ready order instead. */
  turnAway?(task: Task): boolean;

  abstract inspect(): unknown;

  get core(): Core {
    const [first] = this.tasks;
    return first?.affinity ?? this.scheduler.cores[0];
  }

  attach(task: Task): void {
    if (task.server) {
      throw new SimulationError({
        cause: `Task "${task.name}" is already attached to the ${task.server.title}.`,
        cure: "A task can have one server or dispatcher.",
      });
    }
    task.server = this;
    this.tasks.add(task);
    task.keyMayHaveChanged();
    task.listeners.push({ gotCore: () => task.journal?.irregular(`is attached to the ${this.title}`) });
    this.verifySoon(task);
  }

  /** Checks its cores once the running code is over, since that may be moving all its tasks one by one. */
  verifySoon(moved: Task): void {
    const origin = new Error();
    const { calls } = this.scheduler;
    const { caller } = calls;
    const check = this.checkFor(moved);
    this.scheduler.defer(() => {
      const complaint = check();
      if (complaint) throw calls.blame(caller, { ...complaint, origin });
    });
  }

  /** It leaves a clash with what is added later to that one's check, so that the later call is blamed. */
  protected checkFor(moved: Task): CoreCheck {
    return this.tasks.size > 1 ? () => this.findStray(moved) : () => undefined;
  }

  private findStray(moved: Task): ReturnType<CoreCheck> {
    const [first] = this.tasks;
    const stray = moved === first ? [...this.tasks].find(({ affinity }) => affinity !== this.core) : moved;
    if (!stray || stray.affinity === this.core) return undefined;
    return {
      cause: `The ${this.title} has the task "${first.name}" on core ${this.core.number}, and "${stray.name}" on core ${stray.affinity.number}.`,
      cure: "Put all its tasks on one core.",
    };
  }
}
