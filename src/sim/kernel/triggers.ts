import { SimulationError } from "../devs/error";
import { type CauseId, NO_CAUSE } from "../devs/outbox";
import { type Ticks, toTicks } from "../devs/time";
import { EdgeDetector, type EdgeKind, MoveDetector } from "../ports/edge";
import type { Reader } from "../ports/signal";
import type { Handler } from "./activity";
import type { Kernel } from "./api";
import { aChannel, nonNegative } from "./checks";
import type { Scheduler } from "./scheduler";

interface Trigger {
  readonly read: Reader;
  readonly edges: EdgeDetector | MoveDetector;
  handler: Handler | undefined;
  minimumInterval: Ticks;
  lastAccepted: Ticks;
  cause: CauseId;
}

/** A kernel's trigger inputs, which invoke handlers at their edges. */
export class Triggers {
  private readonly triggers: Trigger[];

  /** Each reader must be stepwise. */
  constructor(
    private readonly scheduler: Scheduler,
    readers: readonly Reader[],
    edge: EdgeKind,
    change: number | undefined,
  ) {
    this.triggers = readers.map((read) => ({
      read,
      edges: change === undefined ? new EdgeDetector(edge) : new MoveDetector(change),
      handler: undefined,
      minimumInterval: 0,
      lastAccepted: -Infinity,
      cause: NO_CAUSE,
    }));
  }

  noteCause(index: number, cause: CauseId): void {
    this.triggers[index].cause = cause;
  }

  judge(): void {
    if (this.triggers.length === 0) return;
    const { clock, jobs, now } = this.scheduler;
    this.triggers.forEach((trigger, index) => {
      const isEdge = trigger.edges.isEdge(trigger.read(now));
      if (!isEdge || !trigger.handler) return;
      // Without a minimum every edge counts, even after the clock has been set back.
      if (trigger.minimumInterval > 0 && clock.now - trigger.lastAccepted < trigger.minimumInterval) return;
      trigger.lastAccepted = clock.now;
      jobs.arrive(trigger.handler, trigger.cause, `trigger:${index + 1}`);
    });
  }

  primitives(): Pick<Kernel, "attachTriggerHandler"> {
    return {
      attachTriggerHandler: (number, handler, minimumInterval = 0) => {
        const trigger = this.triggers[aChannel(number, this.triggers.length, "trigger")];
        if (trigger.handler) {
          throw new SimulationError({
            cause: `Trigger ${number} already has the handler "${trigger.handler.name}".`,
            cure: "Attach one handler to each trigger.",
          });
        }
        trigger.minimumInterval = toTicks(nonNegative(minimumInterval, `The minimum interval of trigger ${number}`));
        trigger.handler = this.scheduler.roster.handlers.get(handler);
      },
    };
  }
}
