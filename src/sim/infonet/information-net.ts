import { quoteAll } from "../../text/wording";
import { Phase } from "../devs/clock";
import { SimulationError } from "../devs/error";
import { MOST_REPEATS } from "../devs/execution";
import { AtomicModel, type Identity, nameOf, type Remark, type Whereabouts } from "../devs/model";
import { type CauseId, NO_CAUSE, type Outbox } from "../devs/outbox";
import { NEVER, type Ticks } from "../devs/time";
import type { RunContext, UserModule } from "../ports/context";
import type { SignalFinder } from "../ports/named-signal";
import type { HeldSignal } from "../ports/signal";
import { snapshot } from "../ports/snapshot";
import { isGenerator } from "../ports/suspensions";
import { UserLogs } from "../ports/user-logs";
import { Watch } from "../ports/watch";
import { ZenoCounter, zenoError } from "../ports/zeno";
import { createNet } from "./calls";
import { Foresight } from "./foresight";
import { Graph } from "./graph";
import { Journal } from "./journal";
import type { Cell, Process } from "./objects";
import { Outputs } from "./outputs";
import { Queues } from "./queues";
import { clockSource, Source } from "./sources";

export interface NetSetup {
  module: UserModule;
  arg: unknown;
  outputs: readonly string[];
  signals: readonly HeldSignal[];
  findSignal: SignalFinder;
  /** The longest gap between two trials of a condition on the clock. */
  eventStep: Ticks;
}

const CULPRIT_TRANSITIONS = 100;

/** An Automatic Information Net as an atomic model. An internal transition is a turn, or only looks ahead for one. */
export class InformationNet extends AtomicModel {
  private readonly journal: Journal | undefined;
  private readonly graph: Graph;
  private readonly queues: Queues;
  private readonly ports: Outputs;
  private readonly watch: Watch;
  private readonly zeno = new ZenoCounter();
  /** The clock, and then the signal of each input port. */
  private readonly sources: Source[];
  private foresight: Foresight | undefined;
  /** The state event that the last look ahead found. */
  private crossing: Ticks = NEVER;
  private cause: CauseId = NO_CAUSE;
  private hasJudged = false;
  private lastTurn: Ticks | undefined;
  /** In the instant `lastTurn`. */
  private stretches = 0;

  constructor(
    identity: Identity,
    private readonly context: RunContext,
    private readonly setup: NetSetup,
  ) {
    super(identity, [], setup.outputs);
    this.journal = Journal.of(context, identity.path);
    this.graph = new Graph(this.journal);
    this.queues = new Queues(this.graph);
    this.ports = new Outputs(this.graph, setup.outputs, setup.signals, context.causes);
    this.watch = new Watch(context.clock);
    this.sources = [clockSource(this.graph, context.clock, setup.eventStep)];
  }

  override initialize(): void {
    const { context, graph, queues, journal, setup } = this;
    let isBuilding = true;
    const net = createNet({
      context,
      graph,
      queues,
      journal,
      logs: new UserLogs(context, this.path),
      clock: this.sources[0].cell,
      arg: setup.arg,
      isBuilding: () => isBuilding,
      addSignal: (name) => this.addSignal(name),
    });
    const result = setup.module.load()(net);
    isBuilding = false;
    if (!isGenerator(result)) return;
    throw new SimulationError({
      cause: "The default export is a generator, but it only builds the net and cannot wait.",
      cure: "Make it a plain function, and wait in the body of a net.process.",
    });
  }

  nextEventTime(): Ticks {
    const { watch, queues } = this;
    this.phase = queues.nextHoldEnd <= watch.wakeTime ? Phase.Write : watch.phase;
    return Math.min(queues.nextHoldEnd, watch.wakeTime);
  }

  output(outbox: Outbox): void {
    const { now } = this.context.clock;
    const isHoldOver = this.queues.nextHoldEnd <= now;
    this.hasJudged = isHoldOver || this.watch.isJudging;
    if (!isHoldOver && !(this.hasJudged && this.hasNews(now))) return;
    if (now === this.crossing) this.countCrossing(now);
    this.turn(now);
    this.ports.send(outbox, this.cause);
  }

  internal(): void {
    const { foresight, watch } = this;
    this.cause = NO_CAUSE;
    if (!foresight) return watch.rest();
    if (this.hasJudged) return watch.judged();
    // The turn at the end of a hold makes void whatever lies beyond.
    watch.lookAhead(
      foresight.outlooksThatCount(),
      (from, to) => (this.crossing = foresight.firstChange(from, Math.min(to, this.queues.nextHoldEnd))),
    );
  }

  external(_now: Ticks, port: number, value: unknown, cause: CauseId): void {
    const source = this.sources[port + 1];
    if (source.cell.isRemoved || (source.outlook && !this.foresight)) return;
    source.received = value;
    this.cause = cause;
    this.watch.disturb();
  }

  inspect(): unknown {
    const cells = [...this.graph.members.values()].filter((member) => member.kind !== "process");
    const names = (processes: readonly Process[]) => processes.map(({ name }) => name);
    return {
      values: Object.fromEntries(cells.map(({ name, value }) => [name, snapshot(value)])),
      ready: names(this.queues.ready),
      waiting: names(this.queues.waiting),
      ...(this.graph.lastWaves && { wavesOfLastTurn: snapshot(this.graph.lastWaves) }),
    };
  }

  describeNext(): string | undefined {
    if (this.nextTime === NEVER) return undefined;
    if (this.lastTurn === undefined) return "takes its first turn";
    if (this.queues.nextHoldEnd === this.nextTime) return "takes a turn, since a hold ends";
    if (this.crossing === this.nextTime) return "takes a turn, since a condition changes";
    return this.watch.isJudging ? "takes a turn, if a signal has changed" : "looks ahead for a condition to change";
  }

  override whereabouts(): Whereabouts {
    return { file: this.setup.module.file, task: this.queues.active?.name };
  }

  override remarks(): Remark[] {
    if (this.lastTurn === undefined) return [];
    const silent = this.sources
      .filter(({ exists }) => !exists)
      .map(({ cell }) => ({
        cause: `The signal "${cell.name}" stayed 0, because that block never made such a log.`,
        cure: "Check the log's name. An output is written with a dot, as in plant.out.",
      }));
    return [...silent, ...this.ports.remarks()].map((words) => ({ ...words, time: this.context.clock.now }));
  }

  private addSignal(name: string): Cell {
    const signal = this.setup.findSignal(name, this.addInput(name));
    const source = new Source(this.graph.nextId(), name, "signal", signal, this.context.clock);
    this.sources[this.inputs.length] = source;
    return source.cell;
  }

  /** An input may only say that a solver has restarted, and a turn for that would show in the numeric outputs. */
  private hasNews(now: Ticks): boolean {
    if (this.lastTurn === undefined || this.sources.some((source) => source.hasStepped(now))) return true;
    return this.foresight?.wouldChange(now) ?? false;
  }

  private turn(now: Ticks): void {
    const { graph, queues, journal } = this;
    if (this.lastTurn !== now) this.stretches = 0;
    this.lastTurn = now;
    if (this.context.lines) graph.lastWaves = [];
    this.sources.forEach(({ cell }) => graph.mark(cell));
    try {
      for (;;) {
        graph.stabilise();
        queues.look(now);
        if (queues.ready.length === 0) break;
        if (++this.stretches > MOST_REPEATS) throw this.zeroTimeLoop(queues.ready[0]);
        journal?.ran(queues.ready[0]);
        queues.runHead(now);
      }
    } finally {
      // The inspector also shows the net as a fault left it.
      journal?.endTurn();
    }
    this.foresight = Foresight.of(graph, this.sources);
  }

  private countCrossing(now: Ticks): void {
    this.crossing = NEVER;
    if (!this.zeno.isTooMany(now)) return;
    throw zenoError(
      this.path,
      "a condition of the net has changed",
      "Let the answer to a crossing take time, or give it some hysteresis.",
    );
  }

  private zeroTimeLoop(process: Process): SimulationError {
    let root = this.parent;
    while (root?.parent) root = root.parent;
    const since = Math.max(0, this.context.clock.transitions - CULPRIT_TRANSITIONS);
    const blocks = (root?.atomics() ?? [this]).filter((atomic) => atomic.lastTransition > since).map(nameOf);
    return new SimulationError({
      cause:
        `Time no longer advances: a zero-time loop through the process "${process.name}" has run a million stretches. ` +
        `The last transitions were those of ${quoteAll(blocks, "and", Infinity)}.`,
      cure: "Let some time pass in the loop with net.hold, or make the condition that it waits for false again.",
    });
  }
}
