import type { Companion, NextLevel, Site } from "../blocks/define";
import type { Term } from "../blocks/terms";
import { isSamePath } from "../model/paths";
import type { Tolerances } from "../sim/continuous/equations";
import { LevelWatcher } from "../sim/continuous/level-watcher";
import type { Solver } from "../sim/continuous/solver";
import { type AtomicModel, CoupledModel, type Endpoint } from "../sim/devs/model";
import { type Seconds, toSeconds, toTicks } from "../sim/devs/time";
import { ChangeDetector } from "../sim/discrete/change-detector";
import type { BlockSystem, RunContext, UserModule } from "../sim/ports/context";
import { signOf } from "../sim/ports/edge";
import type { Probe } from "../sim/ports/scope";
import { HeldSignal, type Reader } from "../sim/ports/signal";
import type { AtomicPort } from "./couplings";
import { GlobalNames } from "./global-names";
import { Listening } from "./listening";
import type { Input, Level, Netlist, Output, Part } from "./netlist";
import { NetworkCouplings } from "./network-couplings";
import { partition, type System } from "./partition";
import { RunSignals } from "./readers";
import { termsAt, termsOf } from "./signals";
import type { Tuning } from "./tuning";
import { widthOf } from "./widths";

export interface ElaborationSetup {
  context: RunContext;
  tolerances: Tolerances;
  eventStep: Seconds;
  longestStep: Seconds;
  text: (file: string) => string;
  module: (file: string) => UserModule;
  blockSystem: (name: string) => BlockSystem;
  tuning: Tuning;
}

export interface Hierarchy {
  root: CoupledModel;
  /** All atomic models: nets, which must be listening before any code logs, then blocks in the order of the file, then the rest. */
  initOrder: AtomicModel[];
  /** What a block that only looks has at its inputs, or else any block at its outputs. */
  probeOf: (path: readonly string[]) => Probe | undefined;
  /** For observers that belong to no block. */
  signals: Pick<RunSignals, "probeOf" | "signalOf">;
  modelOf: (part: Part) => AtomicModel;
}

/** An input of a block's atomic model, which need not be one of the block's. */
type Hearer = Pick<Input, "part" | "name" | "index">;

function required<Key, Value>(table: ReadonlyMap<Key, Value>, key: Key): Value {
  const value = table.get(key);
  if (value === undefined) throw new Error("The hierarchy lacks a model that a wire needs.");
  return value;
}

class Elaboration {
  private readonly signals: RunSignals;
  private readonly listening: Listening;
  private names: GlobalNames | undefined;
  private readonly coupledOf = new Map<Level, CoupledModel>();
  /** By block, or by a companion's output. */
  private readonly atomicOf = new Map<Part | Output, AtomicModel>();
  private readonly detectorOf = new Map<Output, AtomicModel>();
  /** Under each of their members, until the first is met in SELECT order. */
  private readonly unplaced = new Map<Part, { system: System; solver: Solver }[]>();

  private readonly networks: NetworkCouplings;

  constructor(
    private readonly netlist: Netlist,
    private readonly setup: ElaborationSetup,
  ) {
    this.networks = new NetworkCouplings(netlist, (part) => required(this.atomicOf, part));
    this.signals = new RunSignals(setup.eventStep, setup.longestStep, toSeconds(setup.context.clock.stopTime));
    this.listening = new Listening(this.signals, (holder) => required(this.atomicOf, holder), setup.tuning);
  }

  build(): Hierarchy {
    const { netlist } = this;
    for (const system of partition(netlist)) this.prepareSolver(system);
    // A signal's holder must know that it is read before it is made, wherever its readers stand.
    for (const { inputs } of netlist.parts)
      for (const input of inputs) if (input.leadsToSignal === input) termsAt(input);
    const root = this.buildLevel(netlist.top);
    // Last, so that it changes no other model's rank.
    if (this.setup.tuning.tuner) root.add(this.setup.tuning.tuner);
    this.listening.connect();
    this.networks.connect(this.listening.hidden);
    const nets = netlist.parts.filter(({ definition }) => definition.type === "net");
    const initOrder = new Set<AtomicModel>();
    for (const part of [...nets, ...netlist.parts]) {
      const model = this.atomicOf.get(part);
      if (model) initOrder.add(model);
    }
    for (const model of root.atomics()) initOrder.add(model);
    return {
      root,
      initOrder: [...initOrder],
      probeOf: (path) => this.probeOf(path),
      signals: this.signals,
      modelOf: (part) => required(this.atomicOf, part),
    };
  }

  private probeOf(path: readonly string[]): Probe | undefined {
    const part = this.netlist.parts.find((candidate) => isSamePath(candidate.path, path));
    return part && (part.outputs.length === 0 ? this.signals.probe(part) : this.signals.probeOutputs(part));
  }

  private prepareSolver(system: System): void {
    const solver = this.signals.createSolver(system, this.setup.tolerances);
    for (const part of new Set(system.members.map((member) => member.part))) {
      if (!this.unplaced.has(part)) this.unplaced.set(part, []);
      this.unplaced.get(part)?.push({ system, solver });
    }
    const rates = system.members.map(({ state }) => state.rate);
    this.listening.listen(rates, () => ({ model: solver, port: 0 }));
  }

  private buildLevel(level: Level): CoupledModel {
    const coupled = new CoupledModel(level.path);
    this.coupledOf.set(level, coupled);
    for (const { name } of level.inputs) coupled.addInput(name);
    for (const { name } of level.outputs) coupled.addOutput(name);
    for (const member of level.members) {
      // A subsystem joins after its contents are built, so a solver for something in it comes just before it.
      if (member.kind === "level") coupled.add(this.buildLevel(member));
      else this.buildPart(member, coupled);
    }
    level.connections.from.forEach((from, index) => {
      const to = level.connections.to[index];
      // Signals are coupled from their holders straight to their readers, so only events follow the wires.
      const isEvent = to.leadsToEvent || (from.carriesEvents && to.kind === "border");
      if (isEvent) coupled.couple(this.sourceEnd(from), this.targetEnd(to));
    });
    return coupled;
  }

  private buildPart(part: Part, coupled: CoupledModel): void {
    const { definition, params } = part;
    for (const { system, solver } of this.unplaced.get(part) ?? []) {
      if (!solver.parent) required(this.coupledOf, system.level).add(solver);
    }
    definition.observe?.(params, this.siteOf(part, coupled));
    const atomic = definition.create?.(params, this.siteOf(part, coupled));
    if (atomic) this.atomicOf.set(part, coupled.add(atomic));
    if (atomic) this.hearTuning(part, atomic);
    for (const output of part.companions) if (output.companion) this.buildCompanion(output, output.companion, coupled);
    for (const output of part.outputs) {
      if (output.kind === "computed" && output.targets.some(({ leadsToEvent }) => leadsToEvent)) {
        this.detectorOf.set(output, coupled.add(this.createDetector(output)));
      }
    }
  }

  private hearTuning(part: Part, model: AtomicModel): void {
    const { listening } = this;
    const port = this.setup.tuning.portOf(part);
    if (port) listening.whenReady(() => listening.hidden.connect(port, { model, port: model.addInput("params") }));
  }

  private sourceEnd(output: Output): Endpoint {
    const { kind, part, index } = output;
    if (kind === "border") return { model: required(this.coupledOf, part.level), port: part.borderIndex };
    if (kind === "computed") return { model: required(this.detectorOf, output), port: 0 };
    return { model: required(this.atomicOf, part), port: index };
  }

  private targetEnd({ kind, part, index }: Input): Endpoint {
    if (kind === "border") return { model: required(this.coupledOf, part.level), port: part.borderIndex };
    return { model: required(this.atomicOf, part), port: index };
  }

  private buildCompanion(output: Output, companion: Companion, coupled: CoupledModel): void {
    const { part } = output;
    const { signals } = this;
    const { role } = companion;
    const model: AtomicModel = companion.create({
      ...this.siteOf(part, coupled),
      identity: { path: part.path, role },
      held: signals.signalOf(output),
      tolerances: this.setup.tolerances,
      follow: (terms, port = 0) => this.listening.follow(terms, () => ({ model, port })),
      peek: (term) => signals.generator.reader(term),
      peekAll: (terms) => signals.generator.vectorReader(terms),
      slotOf: (state) => signals.slotOf(state),
    });
    this.atomicOf.set(output, coupled.add(model));
    if (role === undefined) this.atomicOf.set(part, model);
  }

  private createDetector(output: Output): AtomicModel {
    const terms = termsOf(output);
    const isConstant = this.signals.dependenciesOf(terms).outputs.size === 0;
    const read = this.signals.generator.vectorReader(terms);
    const identity = { path: output.part.path, role: "changes" };
    const detector = new ChangeDetector(identity, this.setup.context, read, terms.length, isConstant);
    this.listening.listen(terms, () => ({ model: detector, port: 0 }));
    return detector;
  }

  /** A stepwise reader of the term, whose changes the block's model hears of on that input. */
  private readLevel(term: Term, levels: NextLevel, { part, name, index }: Hearer, coupled: CoupledModel): Reader {
    const { listening } = this;
    const hearer = () => ({ model: required(this.atomicOf, part), port: index });
    if (!term.isSmooth) {
      listening.listen([term], hearer);
      return this.signals.generator.reader(term);
    }
    const level = new HeldSignal(1);
    const identity = { path: part.path, role: `watcher of ${name}` };
    const followed = listening.follow([term], () => watcher);
    const levelOf = (value: number) => levels(value, level.values[0]);
    const watcher: AtomicPort = {
      model: coupled.add(new LevelWatcher(identity, this.setup.context, level, followed, levelOf)),
      port: 0,
    };
    listening.whenReady(() => listening.hidden.connect(watcher, hearer()));
    return () => level.values[0];
  }

  private siteOf(part: Part, coupled: CoupledModel): Site {
    const { signals, setup } = this;
    const heard = (port: number, width?: number) => {
      const terms = termsAt(part.inputs[port], width);
      this.listening.listen(terms, () => ({ model: required(this.atomicOf, part), port }));
      return terms;
    };
    const read = (port: number) => signals.generator.reader(heard(port)[0]);
    return {
      identity: { path: part.path },
      context: setup.context,
      eventStep: Math.max(1, toTicks(setup.eventStep)),
      findSignal: (name, port) => {
        const named = (this.names ??= new GlobalNames(this.netlist)).find(name, part);
        return this.listening.subscribe(named, { model: required(this.atomicOf, part), port }, setup.context.recorder);
      },
      text: setup.text,
      inputNames: part.inputs.map(({ name }) => name),
      outputNames: part.outputs.map(({ name }) => name),
      module: setup.module,
      blockSystem: setup.blockSystem,
      parameter: (name) => setup.tuning.parameter(part, name),
      isWired: (port) => widthOf(part.inputs[port]) > 0,
      widthOf: (port) => widthOf(part.inputs[port]),
      read,
      readVector: (port, width) => signals.generator.vectorReader(heard(port, width)),
      readSign: (port) => this.readLevel(termsAt(part.inputs[port])[0], signOf, part.inputs[port], coupled),
      readEach: (port, width) => heard(port, width).map((term) => signals.generator.reader(term)),
      readLevels: (port, width, levels, firstInput) =>
        termsAt(part.inputs[port], width).map((term, element) => {
          const name = `${part.inputs[port].name}${width > 1 ? `[${element + 1}]` : ""}`;
          return this.readLevel(term, levels, { part, name, index: firstInput + element }, coupled);
        }),
      probe: (width) => signals.probe(part, width),
      probePorts: (width) => signals.probePorts(part, width),
      probeOutputs: () => signals.probeOutputs(part),
      signal: (port) => signals.signalOf(part.outputs[port]),
      links: () => this.networks.linksOf(part),
      members: () =>
        this.networks.membersOf(part, (terms, port) => {
          this.listening.listen(terms, port);
          return signals.generator.vectorReader(terms);
        }),
      signalIfRead: (port) => part.outputs[port].terms && signals.signalOf(part.outputs[port]),
    };
  }
}

/** The second stage of compiling: builds the DEVS hierarchy of a model that has passed the checks. */
export function elaborate(netlist: Netlist, setup: ElaborationSetup): Hierarchy {
  return new Elaboration(netlist, setup).build();
}
