import { Phase } from "./clock";
import type { CauseId, Outbox } from "./outbox";
import { NEVER, type Ticks } from "./time";
import type { Timetable } from "./timetable";

export type Model = AtomicModel | CoupledModel;

/** Where a coupling ends: at a component's input, or, if `model` holds the coupling, at its own output. */
export interface Endpoint {
  readonly model: Model;
  readonly port: number;
}

export interface Identity {
  /** The ids of the block's subsystems, then its own. */
  readonly path: readonly string[];
  /** Marks a model that the compiler made on the block's behalf, such as its solver. */
  readonly role?: string;
}

/** Where in the user's code a model stands, for the message of a fault. */
export interface Whereabouts {
  task?: string;
  file?: string;
  /** An error made where that code was registered. Its stack gives the line. */
  origin?: Error;
}

/** Something that went wrong in a run without ending it. */
export interface Remark extends Pick<Whereabouts, "task" | "origin"> {
  time: Ticks;
  cause: string;
  cure: string;
}

export function nameOf({ path, role }: Identity): string {
  return path.join("/") + (role === undefined ? "" : ` (${role})`);
}

/** A Classic DEVS atomic model with ports. Its state and times belong to no engine, so engines can take turns with it. */
export abstract class AtomicModel implements Identity {
  readonly path: readonly string[];
  readonly role: string | undefined;
  parent: CoupledModel | undefined = undefined;
  /** For each output, the couplings that leave it, in the order of delivery. */
  readonly routes: Endpoint[][] = [];
  /** Its place in a depth-first walk in SELECT order: of two due models, the lower rank goes first. */
  rank = -1;
  private timetable: Timetable | undefined = undefined;

  /** The step in which it wants its next event. `nextEventTime` sets it. */
  phase: Phase = Phase.Write;

  constructor(
    identity: Identity,
    public inputs: readonly string[],
    public outputs: readonly string[],
  ) {
    this.path = identity.path;
    this.role = identity.role;
  }

  /** Called once the hierarchy is whole. */
  enrol(timetable: Timetable, rank: number): void {
    this.timetable = timetable;
    this.rank = rank;
  }

  /** tL and tN. */
  get lastTime(): Ticks {
    return this.timetable?.lastTimes[this.rank] ?? 0;
  }

  get nextTime(): Ticks {
    return this.timetable?.nextTimes[this.rank] ?? NEVER;
  }

  /** For a change from outside the run, between cycles. An engine that was made before it does not notice. */
  set nextTime(time: Ticks) {
    if (this.timetable) this.timetable.nextTimes[this.rank] = time;
  }

  /** The step of the instant tN. */
  get nextStep(): number {
    return this.timetable?.nextSteps[this.rank] ?? 0;
  }

  get lastTransition(): number {
    return this.timetable?.lastTransitions[this.rank] ?? 0;
  }

  /** Has it emit a value although its output function is not due, such as what it logs for a listener. */
  owe(port: number, value: unknown): void {
    this.timetable?.owe(this.rank, port, value);
  }

  /** Has an observer hear what it emits on a port. Unlike a coupling that makes no transition, and costs other models nothing. */
  overhear(port: number, listener: (value: unknown) => void): void {
    const output = this.output.bind(this);
    this.output = (outbox) => {
      output(outbox);
      for (let emit = 0; emit < outbox.count; emit++) if (outbox.ports[emit] === port) listener(outbox.values[emit]);
    };
  }

  /** What a write that it has recorded under this number is called. */
  nameOfWrite(subject: number): string {
    return this.outputs[subject];
  }

  /** For couplings that are found while the models initialize. */
  addInput(name: string): number {
    this.inputs = [...this.inputs, name];
    return this.inputs.length - 1;
  }

  addOutput(name: string): number {
    this.outputs = [...this.outputs, name];
    return this.outputs.length - 1;
  }

  /** Runs once, before time 0, when the whole hierarchy exists. */
  initialize(): void {}

  /** Now plus the time advance. Called once at the start and once after every transition. */
  abstract nextEventTime(now: Ticks): Ticks;

  /** Called just before `internal`. */
  abstract output(outbox: Outbox): void;

  abstract internal(now: Ticks): void;

  /** The clock has the elapsed time. */
  abstract external(now: Ticks, port: number, value: unknown, cause: CauseId): void;

  /** The state as plain data that shares nothing with the model. Changes nothing. */
  abstract inspect(): unknown;

  /** What the next internal transition will do, as a phrase, if there is one. Changes nothing. */
  abstract describeNext(): string | undefined;

  whereabouts(): Whereabouts {
    return {};
  }

  /** Asked when the run has ended. Changes nothing. */
  remarks(): Remark[] {
    return [];
  }
}

/** A Classic DEVS coupled model. Its components stand in SELECT order. */
export class CoupledModel implements Identity {
  parent: CoupledModel | undefined = undefined;
  readonly components: Model[] = [];
  readonly inputs: string[] = [];
  readonly outputs: string[] = [];
  /** For each output, the parent's couplings that leave it (IC and EOC). */
  readonly routes: Endpoint[][] = [];
  /** For each input, its own couplings that leave it (EIC, or straight to an output). */
  readonly inwardRoutes: Endpoint[][] = [];

  constructor(readonly path: readonly string[]) {}

  add<Component extends Model>(component: Component): Component {
    component.parent = this;
    this.components.push(component);
    return component;
  }

  addInput(name: string): number {
    return this.inputs.push(name) - 1;
  }

  addOutput(name: string): number {
    return this.outputs.push(name) - 1;
  }

  /** Each end is a port of a component, or of this model itself. */
  couple(from: Endpoint, to: Endpoint): void {
    const routes = from.model === this ? this.inwardRoutes : from.model.routes;
    // A list that grows from empty takes room for 17, and most ports have one coupling.
    if (routes[from.port]) routes[from.port].push(to);
    else routes[from.port] = [to];
  }

  /** All atomic models inside, depth first in SELECT order. */
  atomics(found: AtomicModel[] = []): AtomicModel[] {
    for (const component of this.components) {
      if (component instanceof CoupledModel) component.atomics(found);
      else found.push(component);
    }
    return found;
  }
}
