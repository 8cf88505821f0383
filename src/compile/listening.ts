import type { Term } from "../blocks/terms";
import type { Followed } from "../sim/continuous/followed";
import { SimulationError } from "../sim/devs/error";
import type { AtomicModel } from "../sim/devs/model";
import type { NamedSignal } from "../sim/ports/named-signal";
import type { Recorder } from "../sim/ports/recorder";
import { type AtomicPort, HiddenCouplings } from "./couplings";
import type { Named } from "./global-names";
import type { Output, Part } from "./netlist";
import type { RunSignals } from "./readers";
import { termsOf } from "./signals";
import type { Tuning } from "./tuning";

/** Couples the readers of signals to the models that make them jump. A coupling waits until the hierarchy stands. */
export class Listening {
  readonly hidden = new HiddenCouplings();
  private waiting: (() => void)[] | undefined = [];

  constructor(
    private readonly signals: RunSignals,
    /** The model of a block, or of a companion's output. */
    private readonly modelOf: (holder: Part | Output) => AtomicModel,
    private readonly tuning: Tuning,
  ) {}

  /** Makes the couplings that have waited. Later ones are made at once. */
  connect(): void {
    const { waiting = [] } = this;
    this.waiting = undefined;
    for (const connect of waiting) connect();
  }

  whenReady(connect: () => void): void {
    if (this.waiting) this.waiting.push(connect);
    else connect();
  }

  /** Couples every stepwise output that the terms depend on to the reader's port. */
  listen(terms: readonly Term[], reader: () => AtomicPort): void {
    this.whenReady(() => {
      const { outputs, tuned } = this.signals.dependenciesOf(terms);
      for (const numbers of tuned) {
        const port = this.tuning.portOf(numbers);
        if (port) this.hidden.connect(port, reader());
      }
      for (const [output, elements] of outputs) {
        this.signals.signalOf(output).isUsed = true;
        const isOneOfMany = elements.size === 1 && output.width > 1;
        this.hidden.connect(isOneOfMany ? this.elementPortOf(output, [...elements][0]) : this.portOf(output), reader());
      }
    });
  }

  /** As `listen`, and the solvers' restarts too. */
  follow(terms: readonly Term[], reader: () => AtomicPort): Followed {
    this.listen(terms, reader);
    this.whenReady(() => {
      for (const model of this.signals.dependenciesOf(terms).solvers) this.hidden.connect({ model, port: 0 }, reader());
    });
    return this.signals.followed(terms);
  }

  /** Only once the hierarchy stands. */
  subscribe(named: Named, reader: AtomicPort, recorder: Recorder): NamedSignal {
    if (named.kind === "log") {
      const model = this.modelOf(named.part);
      const port = model.addOutput(`log ${named.name}`);
      this.hidden.connect({ model, port }, reader);
      return {
        kind: "sent",
        exists: recorder.listen(model.path, named.name, (value) => model.owe(port, value)),
      };
    }
    const { outputs } = named;
    const events = outputs.filter(({ kind }) => kind === "event");
    if (events.length === outputs.length) {
      for (const output of outputs) this.hidden.connect(this.portOf(output), reader);
      return { kind: "sent", exists: () => true };
    }
    if (events.length > 0) {
      throw new SimulationError({
        cause: "That port carries both events and a signal.",
        cure: "Name one of the blocks behind it.",
      });
    }
    const terms = outputs.flatMap(termsOf);
    const { read, isSmooth, outlook } = this.follow(terms, () => reader);
    return { kind: "read", width: terms.length, read, outlook: isSmooth ? outlook : undefined };
  }

  /** So that a reader of one element, such as a node's battery, does not hear of all the others. */
  private elementPortOf(output: Output, element: number): AtomicPort {
    const { model } = this.portOf(output);
    return {
      model,
      port: this.signals.signalOf(output).portOf(element, () => model.addOutput(`${output.name}[${element + 1}]`)),
    };
  }

  private portOf(output: Output): AtomicPort {
    return { model: this.modelOf(output.companion ? output : output.part), port: output.index };
  }
}
