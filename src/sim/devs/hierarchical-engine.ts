import { formatTime } from "../../text/quantities";
import { Engine } from "./engine";
import { SimulationError } from "./error";
import type { Execution } from "./execution";
import { type AtomicModel, CoupledModel, type Endpoint, type Model } from "./model";
import type { CauseId } from "./outbox";
import { NEVER, type Ticks, toSeconds } from "./time";

/** One of the protocol's four messages. An end is the model that the simulator or coordinator stands for. */
export type Message = { from: Model | "root"; to: Model | "root"; time: Ticks } & (
  { kind: "*" | "done" } | { kind: "x" | "y"; port: string; value: unknown }
);
export type MessageListener = (message: Message) => void;

/** What a simulator and a coordinator have in common. A message is a call, and `done` is its return. */
abstract class Processor {
  abstract readonly model: Model;
  abstract readonly lastTime: Ticks;
  abstract readonly nextTime: Ticks;
  abstract readonly nextStep: number;

  constructor(
    protected readonly execution: Execution,
    protected readonly listener: MessageListener | undefined,
    private readonly parent: Coordinator | undefined,
  ) {}

  protected abstract onStar(): void;
  protected abstract onInput(port: number, value: unknown, cause: CauseId): void;

  /** (*, t) */
  receiveStar(): void {
    const time = this.execution.clock.now;
    this.listener?.({ kind: "*", from: this.above, to: this.model, time });
    if (time !== this.nextTime) throw this.outOfStep("*");
    this.onStar();
    this.sendDone();
  }

  /** (x, t) */
  receiveInput(port: number, value: unknown, cause: CauseId): void {
    const time = this.execution.clock.now;
    this.listener?.({ kind: "x", from: this.above, to: this.model, time, port: this.model.inputs[port], value });
    if (time < this.lastTime || time > this.nextTime) throw this.outOfStep("x");
    this.onInput(port, value, cause);
    this.sendDone();
  }

  /** (y, t) */
  protected sendOutput(port: number, value: unknown, cause: CauseId): void {
    const time = this.execution.clock.now;
    this.listener?.({ kind: "y", from: this.model, to: this.above, time, port: this.model.outputs[port], value });
    this.parent?.route(this.model.routes[port], value, cause);
  }

  /** (done, tN) */
  private sendDone(): void {
    this.listener?.({ kind: "done", from: this.model, to: this.above, time: this.nextTime });
  }

  private get above(): Model | "root" {
    return this.parent?.model ?? "root";
  }

  private outOfStep(kind: string): SimulationError {
    const [time, last, next] = [this.execution.clock.now, this.lastTime, this.nextTime].map((ticks) =>
      formatTime(toSeconds(ticks)),
    );
    return new SimulationError({
      path: this.model.path,
      cause: `The engine sent (${kind}, ${time}) to a model with tL = ${last} and tN = ${next}.`,
      cure: "This is a fault of Tickloom, not of the model. Please report it.",
    });
  }
}

class Simulator extends Processor {
  constructor(
    readonly model: AtomicModel,
    execution: Execution,
    listener: MessageListener | undefined,
    parent: Coordinator,
  ) {
    super(execution, listener, parent);
  }

  get lastTime(): Ticks {
    return this.model.lastTime;
  }

  get nextTime(): Ticks {
    return this.model.nextTime;
  }

  get nextStep(): number {
    return this.model.nextStep;
  }

  protected onStar(): void {
    this.execution.fire(this.model.rank);
    const { count, ports, values, causes } = this.execution.outbox;
    for (let emit = 0; emit < count; emit++) this.sendOutput(ports[emit], values[emit], causes[emit]);
  }

  protected onInput(port: number, value: unknown, cause: CauseId): void {
    this.execution.deliver(this.model.rank, port, value, cause);
  }
}

/** Knows its own children and couplings, and nothing else of the hierarchy. */
class Coordinator extends Processor {
  lastTime: Ticks = 0;
  nextTime: Ticks = NEVER;
  nextStep = 0;
  private readonly children = new Map<Model, Processor>();
  /** SELECT's choice among the children with the least tN. */
  private selected: Processor | undefined;

  constructor(
    readonly model: CoupledModel,
    execution: Execution,
    listener: MessageListener | undefined,
    parent?: Coordinator,
  ) {
    super(execution, listener, parent);
    for (const component of model.components) {
      const child =
        component instanceof CoupledModel
          ? new Coordinator(component, execution, listener, this)
          : new Simulator(component, execution, listener, this);
      this.children.set(component, child);
    }
    this.gatherTimes();
  }

  /** Sends a value on along couplings: down as (x, t), and up as (y, t). */
  route(routes: readonly Endpoint[] | undefined, value: unknown, cause: CauseId): void {
    for (const { model, port } of routes ?? []) {
      if (model === this.model) this.sendOutput(port, value, cause);
      else this.children.get(model)?.receiveInput(port, value, cause);
    }
  }

  protected onStar(): void {
    this.selected?.receiveStar();
    this.lastTime = this.execution.clock.now;
    this.gatherTimes();
  }

  protected onInput(port: number, value: unknown, cause: CauseId): void {
    this.route(this.model.inwardRoutes[port], value, cause);
    this.lastTime = this.execution.clock.now;
    this.gatherTimes();
  }

  /** Over all children: taking only those that were addressed would lose the others' events. */
  private gatherTimes(): void {
    this.nextTime = NEVER;
    this.selected = undefined;
    for (const child of this.children.values()) {
      this.lastTime = Math.max(this.lastTime, child.lastTime);
      if (child.nextTime < this.nextTime || (child.nextTime === this.nextTime && child.nextStep < this.nextStep)) {
        this.nextTime = child.nextTime;
        this.nextStep = child.nextStep;
        this.selected = child;
      }
    }
  }
}

/** The textbook engine: a simulator for each atomic model, a coordinator for each coupled one, and this as the root. */
export class HierarchicalEngine extends Engine {
  private readonly top: Coordinator;

  constructor(execution: Execution, listener?: MessageListener) {
    super(execution);
    this.top = new Coordinator(execution.root, execution, listener);
  }

  nextTime(): Ticks {
    return this.top.nextTime;
  }

  protected readonly cycles = (): number => {
    const { clock } = this.execution;
    clock.now = this.top.nextTime;
    clock.step = this.top.nextStep;
    this.top.receiveStar();
    return 1;
  };
}
