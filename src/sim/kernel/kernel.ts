import { Phase, phaseOf } from "../devs/clock";
import { AtomicModel, type Identity, type Remark, type Whereabouts } from "../devs/model";
import type { CauseId, Outbox } from "../devs/outbox";
import { NEVER, type Seconds, type Ticks } from "../devs/time";
import type { BlockSystem, RunContext, UserModule } from "../ports/context";
import type { EdgeKind } from "../ports/edge";
import { linkNames, type NetworkLink, type Notice } from "../ports/messages";
import type { HeldSignal, Reader } from "../ports/signal";
import { AnalogPorts } from "./analog";
import type { Kernel, Policy } from "./api";
import { guardPrimitives } from "./guard";
import { describeNextStep, inspectScheduler, nextDeadline } from "./inspection";
import { LocalClock } from "./local-clock";
import { NetworkInterfaces } from "./network-interfaces";
import { Overruns } from "./overruns";
import { attributePrimitives } from "./primitives/attributes";
import { blockSystemPrimitives } from "./primitives/block-systems";
import { interruptPrimitives } from "./primitives/interrupts";
import { jobPrimitives } from "./primitives/job-control";
import { logPrimitives } from "./primitives/logs";
import { networkPrimitives } from "./primitives/networks";
import { withNotedCalls } from "./primitives/noted-calls";
import { setupPrimitives } from "./primitives/setup";
import { taskPrimitives } from "./primitives/tasks";
import { Scheduler } from "./scheduler";
import { constantBandwidthPrimitives } from "./servers/constant-bandwidth";
import { timeTriggeredPrimitives } from "./servers/time-triggered";
import { totalBandwidthPrimitives } from "./servers/total-bandwidth";
import { describeDeadlock, findDeadlocks } from "./sync/deadlock";
import { eventPrimitives } from "./sync/events";
import { mailboxPrimitives } from "./sync/mailboxes";
import { createMonitors } from "./sync/monitors";
import { semaphorePrimitives } from "./sync/semaphores";
import { createTableTasks, type TableTask } from "./task-table";
import { Triggers } from "./triggers";

type Merged<Parts> = Parts extends [infer First, ...infer Rest] ? First & Merged<Rest> : unknown;

/** Spreading so many fields is ten times as slow, which a sweep would pay for each kernel of each run. */
function merged<Parts extends object[]>(...parts: Parts): Merged<Parts> {
  return Object.assign({}, ...parts) as Merged<Parts>;
}

export interface KernelSetup {
  /** The init file. Without one, the kernel has `policy` and only the table's tasks. */
  module: UserModule | undefined;
  arg: unknown;
  policy: Policy;
  table: readonly TableTask[];
  clockOffset: Seconds;
  clockDrift: number;
  /** The analog inputs, then the triggers, then the energy. */
  inputNames: readonly string[];
  /** The analog outputs, then the power. */
  outputNames: readonly string[];
  /** Whether the analog inputs, the triggers and the analog outputs are one port each. */
  vectorPorts: boolean;
  /** The first trigger's input. The elements of a vector get inputs of their own, after all others, to keep their causes apart. */
  firstTrigger: number;
  inputs: readonly Reader[];
  triggers: readonly Reader[];
  triggerEdge: EdgeKind;
  triggerChange: number | undefined;
  /** Stepwise. Undefined on mains power. */
  energy: Reader | undefined;
  /** For each analog channel, and then the power. */
  outputs: readonly HeldSignal[];
  links: readonly NetworkLink[];
  blockSystem: (name: string) => BlockSystem;
  parameter: Kernel["parameter"];
}

/** One simulated computer as an atomic model. It runs code in one step of a round, and writes its outputs in the next round. */
export class KernelModel extends AtomicModel {
  private readonly scheduler: Scheduler;
  private readonly analog: AnalogPorts;
  private readonly triggers: Triggers;
  private readonly networks: NetworkInterfaces;
  /** Whether a trigger or the energy may have changed, or a network has told it something, since it last looked. */
  private needsJudging: boolean;

  constructor(
    identity: Identity,
    context: RunContext,
    private readonly setup: KernelSetup,
  ) {
    const linkPorts = linkNames(setup.links);
    const elementPorts = setup.vectorPorts ? setup.triggers.map((_, index) => `trigger[${index + 1}]`) : [];
    super(identity, [...setup.inputNames, ...linkPorts, ...elementPorts], [...setup.outputNames, ...linkPorts]);
    const clock = new LocalClock(context.clock, setup.clockOffset, setup.clockDrift);
    this.scheduler = new Scheduler(identity.path, context, clock);
    if (setup.energy) this.scheduler.outages = context.recorder.outages(identity.path);
    this.analog = new AnalogPorts(this.scheduler, setup.inputs, setup.outputs, setup.vectorPorts);
    this.triggers = new Triggers(this.scheduler, setup.triggers, setup.triggerEdge, setup.triggerChange);
    this.networks = new NetworkInterfaces(this.scheduler, setup.links);
    this.needsJudging = setup.triggers.length > 0 || setup.energy !== undefined;
  }

  override initialize(): void {
    const { scheduler, setup } = this;
    const tt = guardPrimitives(this, scheduler, withNotedCalls(this, scheduler, this.primitives()));
    if (setup.module?.isMatlab) setup.module.load("init")(tt, setup.arg, setup.links);
    else if (setup.module) setup.module.load()(tt, setup.arg);
    else tt.initKernel(setup.policy);
    scheduler.start();
  }

  nextEventTime(now: Ticks): Ticks {
    const { hasWrites } = this.analog;
    const { hasRequests } = this.networks;
    // Networks take in this very round what code has sent, so that goes out before the step is left.
    const sendsFirst = hasRequests && phaseOf(this.scheduler.context.clock.step) === Phase.Kernels;
    this.phase = hasWrites && !sendsFirst ? Phase.Write : Phase.Kernels;
    return hasWrites || hasRequests || this.needsJudging ? now : this.scheduler.nextTime;
  }

  output(outbox: Outbox): void {
    if (this.phase === Phase.Write) this.analog.emitWrites(outbox);
    else if (this.networks.hasRequests) this.networks.emitRequests(outbox, this.setup.outputNames.length);
  }

  internal(now: Ticks): void {
    if (this.phase !== Phase.Kernels) return;
    const { scheduler, setup } = this;
    // It may have come here only to send.
    if (!this.needsJudging && scheduler.nextTime > now) return;
    scheduler.catchUp();
    // Not in the sense step: other models still emit there, and an edge must not depend on SELECT.
    if (this.needsJudging) {
      this.needsJudging = false;
      if (setup.energy) scheduler.setPowered(setup.energy(now) > 0);
      this.triggers.judge();
      this.networks.judge();
    }
    scheduler.run();
  }

  external(_now: Ticks, port: number, value: unknown, cause: CauseId): void {
    const { vectorPorts, inputs, firstTrigger, triggers, inputNames } = this.setup;
    // An analog input is read when the code asks for it.
    if (port < (vectorPorts ? 1 : inputs.length)) return;
    this.needsJudging = true;
    const trigger = port - firstTrigger;
    const link = port - inputNames.length;
    if (trigger >= 0 && trigger < triggers.length) this.triggers.noteCause(trigger, cause);
    else if (link >= 0) this.networks.all[link].notices.push({ value: value as Notice, cause });
  }

  override nameOfWrite(channel: number): string {
    return channel < this.setup.outputs.length - 1 ? `out${channel + 1}` : "power";
  }

  inspect(): unknown {
    return { ...inspectScheduler(this.scheduler), outputs: this.analog.values(), ...this.networks.inspect() };
  }

  describeNext(): string | undefined {
    if (this.nextTime === NEVER) return undefined;
    if (this.phase === Phase.Write) return "writes its outputs";
    if (this.networks.hasRequests) return "sends to a network";
    return this.needsJudging ? "looks for interrupts" : describeNextStep(this.scheduler, this.nextTime);
  }

  nextDeadline(since: Ticks, task: string | undefined): ReturnType<typeof nextDeadline> {
    return nextDeadline(this.scheduler, since, task);
  }

  override whereabouts(): Whereabouts {
    const { caller } = this.scheduler.calls;
    return { file: this.setup.module?.file, task: caller?.name, origin: caller?.origin };
  }

  override remarks(): Remark[] {
    return findDeadlocks(this.scheduler.roster.activities).map((deadlock) => {
      const { name, origin } = deadlock.cycle[0];
      return { ...describeDeadlock(deadlock), time: deadlock.since, task: name, origin };
    });
  }

  private primitives(): Kernel {
    const { scheduler, setup, analog } = this;
    const overruns = new Overruns(scheduler);
    const { monitors, primitives: monitorPrimitives } = createMonitors(scheduler);
    const primitives: Kernel = merged(
      setupPrimitives(scheduler, {
        arg: setup.arg,
        onPolicy: () => createTableTasks(primitives, setup.table),
        setPower: (watts) => analog.setPower(watts),
      }),
      { parameter: setup.parameter },
      taskPrimitives(scheduler),
      jobPrimitives(scheduler),
      attributePrimitives(scheduler, overruns),
      interruptPrimitives(scheduler),
      overruns.primitives(),
      this.triggers.primitives(),
      semaphorePrimitives(scheduler),
      monitorPrimitives,
      eventPrimitives(scheduler, monitors),
      mailboxPrimitives(scheduler),
      constantBandwidthPrimitives(scheduler),
      totalBandwidthPrimitives(scheduler),
      timeTriggeredPrimitives(scheduler),
      networkPrimitives(scheduler, this.networks, setup.module?.isMatlab === true),
      logPrimitives(scheduler),
      analog.primitives(),
      blockSystemPrimitives(scheduler, setup.blockSystem),
    );
    return primitives;
  }
}
