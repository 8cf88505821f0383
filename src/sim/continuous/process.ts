import { Phase } from "../devs/clock";
import { SimulationError } from "../devs/error";
import { AtomicModel, type Identity, type Whereabouts } from "../devs/model";
import { type CauseId, NO_CAUSE, type Outbox } from "../devs/outbox";
import { NEVER, type Ticks, toSeconds } from "../devs/time";
import type { RunContext, UserModule } from "../ports/context";
import { type HeldSignal, Trajectory } from "../ports/signal";
import { isGenerator, Suspensions } from "../ports/suspensions";
import { Watch } from "../ports/watch";
import { ZenoCounter, zenoError } from "../ports/zeno";
import type { PhaseEnd } from "./api";
import type { Followed } from "./followed";
import type { ProcessEquations } from "./process-equations";
import { processInterface, type ProcessPhase } from "./process-interface";
import type { StateSlot } from "./solution";
import { EventTest } from "./state-event";

export interface ProcessSetup {
  module: UserModule;
  arg: unknown;
  /** The block's inputs. The last is `interrupt`, and the model has one more after it, for `point`. */
  inputNames: readonly string[];
  equations: ProcessEquations;
  /** The states and then the inputs. */
  point: Followed;
  slot: StateSlot;
  /** Counts the phases, so that the solver and the readers restart at each. */
  phases: HeldSignal;
}

/** Runs the discrete steps of a continuous process. Between them a solver integrates, and this watches for the event. */
export class ProcessModel extends AtomicModel {
  private readonly suspensions = new Suspensions<ProcessPhase, PhaseEnd>();
  private readonly watch: Watch;
  private readonly zeno = new ZenoCounter();
  /** The states and then the inputs, as the code sees them. */
  private readonly present: Float64Array;
  private readonly state: Float64Array;
  private generator!: Generator<unknown, unknown, unknown>;
  /** Undefined once the generator has ended. */
  private current: ProcessPhase | undefined;
  private test: EventTest | undefined;
  private hasFired = false;
  private lastOutcome: PhaseEnd | undefined;
  private interrupts: CauseId[] = [];

  constructor(
    identity: Identity,
    private readonly context: RunContext,
    private readonly setup: ProcessSetup,
  ) {
    super(identity, [...setup.inputNames, "restart"], ["phase"]);
    this.watch = new Watch(context.clock);
    this.present = setup.equations.point.slice();
    this.state = this.present.subarray(0, setup.equations.x.length);
    setup.equations.takeBlame = () => (context.clock.active = this);
    for (const source of setup.point.sources) {
      if (source instanceof Trajectory) source.beforeChange(() => this.secureEvent());
    }
  }

  /** Another process with an event in this tick may go first, and move the state back from the boundary. */
  private secureEvent(): void {
    const { watch, test } = this;
    const { now } = this.context.clock;
    if (test && watch.wakeTime === now && watch.phase === Phase.Write) this.hasFired ||= test.judge(now);
  }

  override initialize(): void {
    const { context, path, state, suspensions, setup } = this;
    const { arg, equations, slot } = setup;
    const inputs = this.present.subarray(state.length);
    const stepLength = () => slot.solution.stepper.lastLength;
    setup.point.read(0, this.present);
    const made = setup.module.load()(
      processInterface({ context, path, arg, state, inputs, equations, suspensions, stepLength }),
    );
    if (!isGenerator(made)) {
      throw new SimulationError({
        cause: "The default export is not a generator.",
        cure: "Write it with a star: export default function* (p) { … }.",
      });
    }
    this.generator = made;
    this.runCode(0);
    // The event's first judgement waits until the sources and the other processes have their values for time 0.
    if (this.test) this.watch.disturb(Phase.Sense);
  }

  nextEventTime(now: Ticks): Ticks {
    const until = this.current && this.interrupts.length > 0 ? now : (this.current?.until ?? NEVER);
    if (this.watch.wakeTime < until) {
      this.phase = this.watch.phase;
      return this.watch.wakeTime;
    }
    this.phase = until === now ? this.context.clock.presentPhase : Phase.Write;
    return until;
  }

  output(outbox: Outbox): void {
    const { now } = this.context.clock;
    const { phases, point } = this.setup;
    const outcome = this.outcomeAt(now);
    if (!outcome) {
      if (this.watch.isJudging) this.watch.judged();
      else if (this.test) this.watch.lookAhead([point.outlook], this.test.firstChange);
      return;
    }
    if (outcome === "state" && this.zeno.isTooMany(now)) {
      throw zenoError(
        this.path,
        "the state event has fired",
        "End the series, for example by putting the state at rest below some speed.",
      );
    }
    const cause = (outcome === "interrupt" ? this.interrupts.shift() : undefined) ?? NO_CAUSE;
    this.lastOutcome = outcome;
    point.read(now, this.present);
    this.runCode(now);
    this.test?.judge(now);
    phases.set(0, phases.values[0] + 1);
    phases.emit(outbox, 0, this.context.causes, cause);
  }

  /** In one tick the state event comes first, since it would be lost otherwise. An interrupt then ends the next phase. */
  private outcomeAt(now: Ticks): PhaseEnd | undefined {
    if (this.hasFired || this.test?.judge(now)) return "state";
    if (this.interrupts.length > 0) return "interrupt";
    return this.current && now >= this.current.until ? "time" : undefined;
  }

  private runCode(now: Ticks): void {
    const { equations, point, slot } = this.setup;
    this.test = undefined;
    this.hasFired = false;
    const next = (this.current = this.suspensions.resume(this.generator, this.lastOutcome));
    const bad = this.state.findIndex((value) => !Number.isFinite(value));
    if (bad >= 0) {
      throw new SimulationError({
        cause: `A state is not finite: the code leaves ${this.state[bad]} in p.state[${bad}].`,
        cure: "Look for a missing value or a division by zero.",
      });
    }
    slot.solution.overwrite(now, slot.first, this.state);
    equations.isIntegrating = next?.kind === "integrate";
    equations.until = next?.until ?? NEVER;
    this.test = next?.event && new EventTest(next.event, equations, point);
    if (this.test) this.watch.judged();
    else this.watch.rest();
  }

  internal(): void {}

  external(_now: Ticks, port: number, _value: unknown, cause: CauseId): void {
    if (port === this.setup.inputNames.length - 1) {
      if (this.current) this.interrupts.push(cause);
    } else if (this.test) this.watch.disturb(Phase.Sense);
  }

  inspect(): unknown {
    const { current, lastOutcome } = this;
    const phase = current
      ? { kind: current.kind, until: toSeconds(current.until), hasEvent: this.test !== undefined }
      : "ended";
    return { phase, lastOutcome, stateAtPhaseStart: [...this.state] };
  }

  describeNext(): string | undefined {
    if (!this.current) return undefined;
    if (this.interrupts.length > 0) return "is interrupted";
    if (this.current.until <= this.watch.wakeTime)
      return this.current.kind === "hold" ? "ends its hold" : "reaches its time limit";
    return this.watch.isJudging ? "tests its state event" : "looks ahead for its state event";
  }

  override whereabouts(): Whereabouts {
    return { file: this.setup.module.file };
  }
}
