import type { Message } from "../../sim/devs/hierarchical-engine";
import { AtomicModel, CoupledModel, type Endpoint, type Model } from "../../sim/devs/model";
import { type Ticks, toSeconds } from "../../sim/devs/time";
import { NO_LINE } from "../../sim/ports/lines";
import { snapshot } from "../../sim/ports/snapshot";
import { printValue } from "../../text/wording";
import type { Simulation } from "../simulation";
import { sentenceOf } from "./sentences";
import { type ModelNode, ROOT, type Snapshot, type TraceMessage, type TraceWindow } from "./trace";

const LONGEST_VALUE = 160;
const MOST_STARTING_STATES = 2000;

function modelsIn(model: Model, found: Model[] = []): Model[] {
  found.push(model);
  if (model instanceof CoupledModel) for (const component of model.components) modelsIn(component, found);
  return found;
}

/** The atomic models at which some couplings end. */
function readersOf(routes: readonly Endpoint[] | undefined, holder: CoupledModel | undefined): AtomicModel[] {
  return (routes ?? []).flatMap(({ model, port }) => {
    if (model === holder) return readersOf(model.routes[port], model.parent);
    return model instanceof CoupledModel ? readersOf(model.inwardRoutes[port], model) : model;
  });
}

/** Through a snapshot, so that no getter of the user's runs. */
function valueText(value: unknown): string | undefined {
  if (value === undefined) return undefined;
  const text = printValue(snapshot(value), 1);
  return text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE)}…` : text;
}

/** Puts a run on the hierarchical engine, and keeps its messages and, if asked, the states between them. It only looks. */
export class Tracer {
  readonly nodes: ModelNode[];
  messages: TraceMessage[] = [];
  private readonly models: Model[];
  private readonly numbers: Map<Model | "root", number>;
  private snapshots: Snapshot[] = [];
  private start: TraceWindow["start"] | undefined;
  /** Whose transition has begun, and has no snapshot yet. */
  private changing: AtomicModel | undefined;
  private due: AtomicModel[] = [];
  private lastInstant: Ticks;
  private firing = 0;

  constructor(
    private readonly simulation: Simulation,
    root: CoupledModel,
  ) {
    this.models = modelsIn(root);
    this.numbers = new Map(this.models.map((model, number) => [model, number]));
    this.nodes = this.models.map((model) => this.nodeOf(model));
    this.lastInstant = simulation.clock.now;
    simulation.useEngine("hierarchical", (message) => this.hear(message));
  }

  /** Forgets what it has, and keeps states too from here on. */
  beginWindow(): void {
    const { models, simulation } = this;
    const timesOf = (model: Model, pick: (atomic: AtomicModel) => Ticks) =>
      (model instanceof AtomicModel ? [model] : model.atomics()).map(pick);
    const keepsAll = simulation.atomics.length <= MOST_STARTING_STATES;
    this.start = {
      transition: simulation.clock.transitions,
      time: toSeconds(simulation.clock.now),
      lastTimes: models.map((model) =>
        toSeconds(timesOf(model, ({ lastTime }) => lastTime).reduce((a, b) => Math.max(a, b), 0)),
      ),
      nextTimes: models.map((model) =>
        toSeconds(timesOf(model, ({ nextTime }) => nextTime).reduce((a, b) => Math.min(a, b), Infinity)),
      ),
      states: models.map((model) => (keepsAll && model instanceof AtomicModel ? model.inspect() : undefined)),
    };
    this.messages = [];
    this.snapshots = [];
  }

  endWindow(isLast: boolean): TraceWindow {
    const { nodes: models, start, messages, snapshots } = this;
    if (!start) throw new Error("A window ends that has not begun.");
    this.takeSnapshot();
    return { models, start, messages, snapshots, isLast };
  }

  private numberOf(model: Model | "root"): number {
    return this.numbers.get(model) ?? ROOT;
  }

  private nodeOf(model: Model): ModelNode {
    const isAtomic = model instanceof AtomicModel;
    const role = isAtomic ? model.role : undefined;
    const own = model.path.slice(model.parent?.path.length).join("/") || (model.parent ? "parameters" : "model");
    const readers = isAtomic ? model.routes.flatMap((routes) => readersOf(routes, model.parent)) : [];
    return {
      name: role === undefined ? own : `${own} (${role})`,
      path: model.path,
      role,
      parent: this.numberOf(model.parent ?? "root"),
      isAtomic,
      readers: [...new Set(readers)].map((reader) => this.numberOf(reader)),
    };
  }

  private hear(message: Message): void {
    const { clock, atomics, context } = this.simulation;
    const { kind, from, to } = message;
    this.takeSnapshot();
    if (from === "root") this.due = atomics.filter(({ nextTime }) => nextTime === clock.now);
    const value = "value" in message ? valueText(message.value) : undefined;
    const isNewInstant = clock.now !== this.lastInstant;
    this.lastInstant = clock.now;
    const traced: TraceMessage = {
      transition: clock.transitions,
      time: toSeconds(clock.now),
      kind,
      from: this.numberOf(from),
      to: this.numberOf(to),
      sentence: sentenceOf(message, { now: clock.now, isNewInstant, due: this.due, value }),
      ...("port" in message && { port: message.port, value, cause: this.firing }),
      ...(kind === "done" && { nextTime: toSeconds(message.time) }),
    };
    this.messages.push(traced);
    if (!(to instanceof AtomicModel)) return;

    traced.transition++;
    if (kind === "*") {
      this.firing = traced.transition;
      traced.intent = to.describeNext();
      traced.cause = to.lastTransition;
      if (this.due.length > 1) traced.tie = this.due.map((model) => this.numberOf(model));
    }
    if (!this.start) return;
    this.start.states[traced.to] ??= to.inspect();
    this.changing = to;
    if (context.lines) context.lines.current = NO_LINE;
  }

  private takeSnapshot(): void {
    const { changing, simulation } = this;
    if (!changing) return;
    this.changing = undefined;
    const { lines } = simulation.context;
    const line = lines?.lineOf(lines.current);
    this.snapshots.push({
      model: this.numberOf(changing),
      transition: simulation.clock.transitions,
      state: changing.inspect(),
      line,
    });
  }
}
