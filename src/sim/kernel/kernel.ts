import { Phase } from "../devs/clock";
import { AtomicModel, type Identity, type Whereabouts } from "../devs/model";
import type { CauseId, Outbox } from "../devs/outbox";
import { NEVER, type Ticks, toSeconds } from "../devs/time";
import type { RunContext, UserModule } from "../ports/context";
import type { EdgeKind } from "../ports/edge";
import { SCHEDULE_STATES } from "../ports/records";
import type { HeldSignal, Reader } from "../ports/signal";
import { snapshot } from "../ports/snapshot";
import { type Activity, Task } from "./activity";
import { AnalogPorts } from "./analog";
import { guardPrimitives } from "./guard";
import { attributePrimitives } from "./primitives/attributes";
import { interruptPrimitives } from "./primitives/interrupts";
import { logPrimitives } from "./primitives/logs";
import { setupPrimitives } from "./primitives/setup";
import { taskPrimitives } from "./primitives/tasks";
import { Scheduler } from "./scheduler";
import { Triggers } from "./triggers";

export interface KernelSetup {
  module: UserModule;
  arg: unknown;
  /** The analog inputs, then the triggers. */
  inputNames: readonly string[];
  outputNames: readonly string[];
  inputs: readonly Reader[];
  triggers: readonly Reader[];
  triggerEdge: EdgeKind;
  outputs: readonly HeldSignal[];
}

function inspectActivity(activity: Activity): unknown {
  const { name, kind, state, priority, job, backlog, data } = activity;
  return {
    name,
    kind,
    state: SCHEDULE_STATES[state],
    priority,
    job: job && {
      id: job.id,
      arrival: toSeconds(job.arrival),
      absoluteDeadline: activity instanceof Task ? toSeconds(activity.absoluteDeadline) : undefined,
      nextSegment: activity.nextSegment,
    },
    queuedJobs: backlog.length,
    data: snapshot(data),
  };
}

/** One simulated computer as an atomic model. It runs code in one step of a round, and writes its outputs in the next round. */
export class KernelModel extends AtomicModel {
  private readonly scheduler: Scheduler;
  private readonly analog: AnalogPorts;
  private readonly triggers: Triggers;

  constructor(
    identity: Identity,
    private readonly context: RunContext,
    private readonly setup: KernelSetup,
  ) {
    super(identity, setup.inputNames, setup.outputNames);
    this.scheduler = new Scheduler(identity.path, context);
    this.analog = new AnalogPorts(this.scheduler, setup.inputs, setup.outputs);
    this.triggers = new Triggers(this.scheduler, setup.triggers, setup.triggerEdge);
  }

  override initialize(): void {
    const { scheduler, setup } = this;
    const tt = guardPrimitives(this, this.context.clock, {
      ...setupPrimitives(scheduler, setup.arg),
      ...taskPrimitives(scheduler),
      ...attributePrimitives(scheduler),
      ...interruptPrimitives(scheduler),
      ...logPrimitives(scheduler),
      ...this.analog.primitives(),
      ...this.triggers.primitives(),
    });
    setup.module.load()(tt, setup.arg);
    scheduler.start();
  }

  nextEventTime(now: Ticks): Ticks {
    this.phase = this.analog.hasWrites ? Phase.Write : Phase.Kernels;
    return this.analog.hasWrites || this.triggers.needJudging ? now : this.scheduler.nextTime;
  }

  output(outbox: Outbox): void {
    if (this.phase === Phase.Write) this.analog.emitWrites(outbox);
  }

  internal(now: Ticks): void {
    if (this.phase !== Phase.Kernels) return;
    // Not in the sense step: other models still emit there, and an edge must not depend on SELECT.
    if (this.triggers.needJudging) this.triggers.judge(now);
    this.scheduler.run();
  }

  external(_now: Ticks, port: number, _value: unknown, cause: CauseId): void {
    // An analog input is read when the code asks for it.
    const trigger = port - this.setup.inputs.length;
    if (trigger >= 0) this.triggers.noteChange(trigger, cause);
  }

  inspect(): unknown {
    const { core, agenda, activities } = this.scheduler;
    return {
      running: core.running?.name,
      segmentEnd: core.running && toSeconds(core.segmentEnd),
      ready: core.readyOrder().map(({ name }) => name),
      timedEvents: agenda.inOrder().map(({ key, description }) => ({ time: toSeconds(key), description })),
      tasks: activities.map(inspectActivity),
      outputs: this.analog.values(),
    };
  }

  describeNext(): string | undefined {
    const { core, agenda } = this.scheduler;
    if (this.nextTime === NEVER) return undefined;
    if (this.phase === Phase.Write) return "writes its outputs";
    if (this.triggers.needJudging) return "judges its triggers";
    if (core.running && core.segmentEnd <= this.nextTime) return `${core.running.name} ends a segment`;
    return agenda.nextTime <= this.nextTime ? agenda.first?.description : `${core.readyOrder()[0].name} starts`;
  }

  override whereabouts(): Whereabouts {
    const { caller } = this.scheduler;
    return { file: this.setup.module.file, task: caller?.name, origin: caller?.origin };
  }
}
