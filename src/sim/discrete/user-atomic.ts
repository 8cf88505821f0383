import { describeValue, didYouMean, quoteAll } from "../../text/wording";
import { Phase } from "../devs/clock";
import { SimulationError } from "../devs/error";
import { AtomicModel, type Identity, type Whereabouts } from "../devs/model";
import { type CauseId, NO_CAUSE, type Outbox } from "../devs/outbox";
import type { RandomStream } from "../devs/random";
import { after, NEVER, type Ticks, toSeconds, toTicks } from "../devs/time";
import { EffectKind } from "../ports/causes";
import type { RunContext, UserModule } from "../ports/context";
import type { HeldSignal } from "../ports/signal";
import { snapshot } from "../ports/snapshot";
import { UserLogs } from "../ports/user-logs";
import type { Atomic, AtomicContext } from "./api";

export interface UserAtomicSetup {
  module: UserModule;
  arg: unknown;
  inputs: readonly string[];
  outputs: readonly string[];
  /** For each output that is read as a signal, where its last value is held. */
  signals: readonly (HeldSignal | undefined)[];
}

const FUNCTIONS = ["timeAdvance", "output", "internal", "external"] as const;

function checkBehaviour(made: unknown): Atomic<unknown> {
  const fields: Partial<Atomic<unknown>> | null = typeof made === "object" ? made : null;
  const missing = FUNCTIONS.filter((name) => typeof fields?.[name] !== "function");
  if (missing.length === 0) return made as Atomic<unknown>;
  throw new SimulationError({
    cause: fields
      ? `The atomic model lacks ${quoteAll(missing)}.`
      : `The default export returns ${describeValue(made)}, not an atomic model.`,
    cure: "Return an object with initial, timeAdvance, output, internal and external.",
  });
}

const UNMADE: Atomic<unknown> = {
  initial: undefined,
  timeAdvance: () => Infinity,
  output: () => undefined,
  internal: (state) => state,
  external: (state) => state,
};

/** The copy of a text that the host keeps for property names, as it does for literals. Those are compared by address. */
const interned = (text: string): string => Object.keys({ [text]: 0 })[0];

/** What the atomic models of one run have in common. The less each has of its own, the more of them fit in the processor's cache. */
class Commons {
  private static readonly ofRuns = new WeakMap<RunContext, Commons>();
  /** Set only while an output function runs. */
  sender: UserAtomic | undefined = undefined;
  outbox: Outbox | undefined = undefined;
  private readonly portLists = new Map<string, readonly string[]>();

  static of(context: RunContext): Commons {
    let commons = this.ofRuns.get(context);
    if (!commons) this.ofRuns.set(context, (commons = new Commons()));
    return commons;
  }

  ports(names: readonly string[]): readonly string[] {
    const key = JSON.stringify(names);
    let list = this.portLists.get(key);
    if (!list) this.portLists.set(key, (list = names.map(interned)));
    return list;
  }

  readonly emit = (name: string, value: unknown): void => {
    if (!this.sender || !this.outbox) throw misplacedEmit();
    this.sender.emit(this.outbox, name, value);
  };
}

const misplacedEmit = () =>
  new SimulationError({ cause: "emit is called outside the output function.", cure: "Emit only there." });

function delayOf(seconds: unknown): Ticks {
  // Rounded first, since `left - elapsed` can come out a last bit below 0.
  const delay = typeof seconds === "number" ? toTicks(seconds) : NaN;
  if (delay >= 0) return delay;
  throw badTimeAdvance(seconds);
}

const badTimeAdvance = (seconds: unknown) =>
  new SimulationError({
    cause: `The time advance is ${describeValue(seconds)}.`,
    cure: "Make timeAdvance return 0 or more seconds, or Infinity.",
  });

/** Runs an atomic model that a user has written. */
export class UserAtomic extends AtomicModel {
  // Fields that the constructor does not set lie apart from the others.
  private behaviour = UNMADE;
  private state: unknown = undefined;
  /** The input that the model is answering in zero time. After a delay, the cause cannot be known. */
  private cause: CauseId = NO_CAUSE;
  private readonly commons: Commons;
  /** Undefined if no output is read as a signal. */
  private readonly signals: UserAtomicSetup["signals"] | undefined;
  private readonly module: UserModule;
  private readonly arg: unknown;

  constructor(
    identity: Identity,
    private readonly context: RunContext,
    { module, arg, inputs, outputs, signals }: UserAtomicSetup,
  ) {
    const commons = Commons.of(context);
    super(identity, commons.ports(inputs), commons.ports(outputs));
    this.commons = commons;
    this.signals = signals.some(Boolean) ? signals : undefined;
    this.module = module;
    this.arg = arg;
  }

  override initialize(): void {
    let stream: RandomStream | undefined;
    let logs: UserLogs | undefined;
    const given: AtomicContext<unknown> = {
      arg: this.arg,
      log: (name, value) => (logs ??= new UserLogs(this.context, this.path)).write(name, value),
      stop: this.context.stop,
      random: () => (stream ??= this.context.streams.ofBlock(this))(),
    };
    this.behaviour = checkBehaviour(this.module.load()(given));
    this.state = this.behaviour.initial;
  }

  nextEventTime(now: Ticks): Ticks {
    const seconds: unknown = this.behaviour.timeAdvance(this.state);
    const delay = seconds === 0 ? 0 : seconds === Infinity ? NEVER : delayOf(seconds);
    if (delay === 0) {
      // Staying in the step leaves the order to SELECT alone, which is Classic DEVS.
      this.phase = this.context.clock.presentPhase;
      return now;
    }
    this.phase = Phase.Write;
    this.cause = NO_CAUSE;
    return after(now, delay);
  }

  output(outbox: Outbox): void {
    const { commons } = this;
    commons.sender = this;
    commons.outbox = outbox;
    this.behaviour.output(this.state, commons.emit);
    commons.sender = undefined;
  }

  internal(): void {
    this.state = this.behaviour.internal(this.state);
  }

  external(_now: Ticks, port: number, value: unknown, cause: CauseId): void {
    this.cause = cause;
    const { elapsed } = this.context.clock;
    // A division takes as long as a simple model's whole transition.
    const seconds = elapsed === 0 ? 0 : toSeconds(elapsed);
    this.state = this.behaviour.external(this.state, seconds, this.inputs[port], value);
  }

  inspect(): unknown {
    return { state: snapshot(this.state) };
  }

  describeNext(): string | undefined {
    return this.nextTime === NEVER ? undefined : "its time advance runs out";
  }

  override whereabouts(): Whereabouts {
    return { file: this.module.file };
  }

  emit(outbox: Outbox, name: string, value: unknown): void {
    const { outputs } = this;
    // `indexOf` would be a call into the host.
    let port = 0;
    while (port < outputs.length && outputs[port] !== name) port++;
    if (port === outputs.length) throw this.unknownOutput(name);
    const signal = this.signals?.[port];
    if (signal) this.hold(signal, name, value);
    outbox.emit(port, value, this.context.causes.add(EffectKind.Write, port, this.cause));
  }

  private hold(signal: HeldSignal, port: string, value: unknown): void {
    const isNumeric = typeof value === "number" || typeof value === "boolean";
    if (!isNumeric && signal.isUsed) {
      throw new SimulationError({
        cause: `The output "${port}" is wired to a signal input, but emits ${describeValue(value)}.`,
        cure: "Emit a number there.",
      });
    }
    // A scope shows a gap instead: looking must not change a run.
    signal.set(0, isNumeric ? Number(value) : NaN);
  }

  private unknownOutput(name: unknown): SimulationError {
    return new SimulationError({
      cause: `The code emits on ${describeValue(name)}, which is not one of the block's outputs.`,
      cure: didYouMean(String(name), this.outputs) ?? "Add it to the block's outputs.",
    });
  }
}
