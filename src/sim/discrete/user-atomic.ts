import { describeValue, didYouMean, quoteAll } from "../../text/wording";
import { Phase, phaseOf } from "../devs/clock";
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
  const fields = (typeof made === "object" ? made : undefined) as Partial<Atomic<unknown>> | null | undefined;
  const missing = FUNCTIONS.filter((name) => typeof fields?.[name] !== "function");
  if (missing.length === 0) return made as Atomic<unknown>;
  throw new SimulationError({
    cause: fields
      ? `The atomic model lacks ${quoteAll(missing)}.`
      : `The default export returns ${describeValue(made)}, not an atomic model.`,
    cure: "Return an object with initial, timeAdvance, output, internal and external.",
  });
}

/** Runs an atomic model that a user has written. */
export class UserAtomic extends AtomicModel {
  private behaviour!: Atomic<unknown>;
  private state: unknown;
  /** Set only while the output function runs. */
  private outbox: Outbox | undefined;
  /** The input that the model is answering in zero time. After a delay, the cause cannot be known. */
  private cause: CauseId = NO_CAUSE;

  constructor(
    identity: Identity,
    private readonly context: RunContext,
    private readonly setup: UserAtomicSetup,
  ) {
    super(identity, setup.inputs, setup.outputs);
  }

  override initialize(): void {
    let stream: RandomStream | undefined;
    let logs: UserLogs | undefined;
    const given: AtomicContext<unknown> = {
      arg: this.setup.arg,
      log: (name, value) => (logs ??= new UserLogs(this.context, this.path)).write(name, value),
      stop: this.context.stop,
      random: () => (stream ??= this.context.streams.ofBlock(this))(),
    };
    this.behaviour = checkBehaviour(this.setup.module.load()(given));
    this.state = this.behaviour.initial;
  }

  nextEventTime(now: Ticks): Ticks {
    const seconds: unknown = this.behaviour.timeAdvance(this.state);
    // Rounded first, since `left - elapsed` can come out a last bit below 0.
    const delay = typeof seconds !== "number" ? NaN : seconds === Infinity ? NEVER : toTicks(seconds);
    if (!(delay >= 0)) {
      throw new SimulationError({
        cause: `The time advance is ${describeValue(seconds)}.`,
        cure: "Make timeAdvance return 0 or more seconds, or Infinity.",
      });
    }
    if (delay === 0) {
      // Staying in the step leaves the order to SELECT alone, which is Classic DEVS.
      this.phase = phaseOf(Math.max(this.context.clock.step, 0));
      return now;
    }
    this.phase = Phase.Write;
    this.cause = NO_CAUSE;
    return after(now, delay);
  }

  output(outbox: Outbox): void {
    this.outbox = outbox;
    this.behaviour.output(this.state, this.emit);
    this.outbox = undefined;
  }

  internal(): void {
    this.state = this.behaviour.internal(this.state);
  }

  external(now: Ticks, port: number, value: unknown, cause: CauseId): void {
    this.cause = cause;
    this.state = this.behaviour.external(this.state, toSeconds(now - this.lastTime), this.inputs[port], value);
  }

  inspect(): unknown {
    return { state: snapshot(this.state) };
  }

  describeNext(): string | undefined {
    return this.nextTime === NEVER ? undefined : "its time advance runs out";
  }

  override whereabouts(): Whereabouts {
    return { file: this.setup.module.file };
  }

  private readonly emit = (name: string, value: unknown): void => {
    const port = this.outputs.indexOf(name);
    if (port < 0 || !this.outbox) throw this.badEmit(name);
    const signal = this.setup.signals[port];
    if (signal) this.hold(signal, name, value);
    this.outbox.emit(port, value, this.context.causes.add(EffectKind.Write, port, this.cause));
  };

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

  private badEmit(name: unknown): SimulationError {
    if (!this.outbox) {
      return new SimulationError({ cause: "emit is called outside the output function.", cure: "Emit only there." });
    }
    return new SimulationError({
      cause: `The code emits on ${describeValue(name)}, which is not one of the block's outputs.`,
      cure: didYouMean(String(name), this.outputs) ?? "Add it to the block's outputs.",
    });
  }
}
