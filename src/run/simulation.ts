import { blockSystemsOf } from "../compile/block-systems";
import { elaborate, type Hierarchy } from "../compile/elaborate";
import { Tuning } from "../compile/tuning";
import { DEFAULT_SETTINGS, type ModelDocument } from "../model/document";
import type { FileReader } from "../model/file-names";
import { isMatlabFile, type Variables } from "../model/matlab-values";
import { ModelError, type Problem } from "../model/problem";
import { transcribing, type Transcript } from "../model/transcript";
import { isRefusal } from "../script/matlab/faults";
import { MatlabRuntime } from "../script/matlab/runtime";
import { locate, Modules } from "../script/modules";
import { Sources } from "../script/sources";
import { Clock } from "../sim/devs/clock";
import type { Engine } from "../sim/devs/engine";
import { Execution } from "../sim/devs/execution";
import { FlatEngine } from "../sim/devs/flat-engine";
import { HierarchicalEngine, type MessageListener } from "../sim/devs/hierarchical-engine";
import type { AtomicModel, CoupledModel } from "../sim/devs/model";
import { Observers } from "../sim/devs/observers";
import { RandomStreams } from "../sim/devs/random";
import { NEVER, type Seconds, type Ticks, toSeconds, toTicks } from "../sim/devs/time";
import type { RecordLimits } from "../sim/ports/budget";
import { Causes } from "../sim/ports/causes";
import type { RunContext } from "../sim/ports/context";
import { LineTracker } from "../sim/ports/lines";
import { Recorder } from "../sim/ports/recorder";
import { MarkRecorder } from "../sim/world/marks";
import { printValue } from "../text/wording";
import { closingRemarks, describeFailure } from "./failure";
import { installRunGlobals } from "./globals";
import { Metering } from "./metrics/metering";
import { type EngineKind, hasEnded, type Report, type RunOptions, type RunStatus } from "./protocol";
import { validateWith } from "./validate";

export interface SimulationOptions extends RunOptions {
  /** Reads what the model's own `files` do not hold. */
  readFile?: FileReader;
  limits?: RecordLimits;
  /** Has the code say which line it is at, in `lines`. That is slower, and changes no result. */
  tracksLines?: boolean;
}

/** Taken before a run replaces `performance`. */
export const wallMilliseconds = performance.now.bind(performance);

const PROBES_PER_RUN = 1000;
/** Stands in for an open stop time: it sets the spacing of probes, and no step is longer. */
const OPEN_SPAN: Seconds = 10;

/**
 * One run of a model. It replaces the host's globals from its construction until `dispose`, so there can be one at a
 * time in a thread. Faults of the model never throw: they end the run, and are in its report.
 */
export class Simulation {
  status: RunStatus = "running";
  readonly dispose: () => void;
  readonly clock = new Clock();
  readonly context: RunContext;
  /** Finds a signal for a breakpoint to look at. */
  probeOf: Hierarchy["probeOf"] = () => undefined;
  private readonly modules: Modules;
  private readonly seed: number;
  /** The random numbers of the setup scripts, while they run. */
  private setupStream: (() => number) | undefined;
  private transcript: Transcript | undefined;
  private stopReason: Report["stopReason"];
  private readonly stopTime: Ticks;
  private readonly problems: Problem[] = [];
  private execution: Execution | undefined;
  private engine: Engine | undefined;
  private engineChoice: Parameters<Simulation["useEngine"]> = ["flat"];
  private tuning: Tuning | undefined;
  private metering: Metering | undefined;
  /** Everything up to and at this time has happened. */
  private settledTo: Ticks = -1;
  private wallSeconds = 0;

  constructor(model: ModelDocument, options: SimulationOptions = {}) {
    const { clock } = this;
    const recorder = new Recorder(clock, options.limits, options.recordDetails);
    const lines = options.tracksLines ? new LineTracker() : undefined;
    const marks = new MarkRecorder(clock, recorder);
    const modules = (this.modules = new Modules(
      {
        stop: (reason) => this.stop(reason),
        mark: (name, mark) => marks.mark(name, mark),
        story: (text) => marks.story(text),
      },
      lines,
    ));
    this.seed = options.seed ?? model.settings?.seed ?? DEFAULT_SETTINGS.seed;
    const streams = new RandomStreams(this.seed);
    const causes = new Causes(clock, options.recordCauses ? recorder : undefined);
    this.context = {
      clock,
      recorder,
      streams,
      causes,
      lines,
      observers: new Observers(),
      locate,
      stop: (reason) => this.stop(reason),
    };
    this.stopTime = clock.stopTime = toTicks(options.stopTime ?? model.settings?.stopTime ?? Infinity);
    this.dispose = installRunGlobals({
      now: () => clock.now,
      random: () =>
        this.setupStream?.() ??
        (modules.evaluating === undefined
          ? streams.ofBlock(clock.active ?? { path: [] })
          : streams.ofModule(modules.evaluating))(),
      print: (text, level) => recorder.print(text, level),
    });
    // Expressions draw from the seed in the settings, whenever the model or a part of it is checked.
    this.guarded(() => this.compile({ ...model, settings: { ...model.settings, seed: this.seed } }, options));
  }

  get time(): Seconds {
    return toSeconds(this.present);
  }

  private get present(): Ticks {
    return Math.max(this.clock.now, this.settledTo, this.context.observers.lastTime);
  }

  /** By rank. */
  get atomics(): readonly AtomicModel[] {
    return this.execution?.atomics ?? [];
  }

  /** The time of the next (*, t) cycle. */
  get nextTime(): Ticks {
    return this.engine?.nextTime() ?? NEVER;
  }

  /** Undefined if the model is not valid. */
  get root(): CoupledModel | undefined {
    return this.execution?.root;
  }

  /** Changes engines, which is possible between any two calls of `advance`. */
  useEngine(kind: EngineKind, listener?: MessageListener): void {
    if (!this.execution) return;
    this.engineChoice = [kind, listener];
    this.engine = kind === "flat" ? new FlatEngine(this.execution) : new HierarchicalEngine(this.execution, listener);
  }

  /**
   * Gives a parameter that has a slider a new value, after everything at the present time. That is possible between any two
   * calls of `advance`. False if the run ends first, or if the value is refused: the report then says why.
   */
  tune(name: string, value: number): boolean {
    if (hasEnded(this.status) || !this.guarded(() => this.tuning?.request(name, value, this.present))) return false;
    this.useEngine(...this.engineChoice);
    return true;
  }

  /** Runs for at most `effort` cycles, and not past `until`. True if it can go no further than it has. */
  advance(effort = Infinity, until: Seconds = Infinity): boolean {
    const { engine } = this;
    if (!engine || hasEnded(this.status)) return true;

    const began = wallMilliseconds();
    const hasArrived = this.guarded(() => engine.run(toTicks(until), effort));
    const limit = Math.min(this.clock.stopTime, toTicks(until));
    this.wallSeconds += (wallMilliseconds() - began) / 1000;
    if (hasArrived) this.settledTo = Math.max(this.settledTo, limit);
    if (hasArrived && limit === this.clock.stopTime) {
      this.status = "finished";
      if (this.stopTime === NEVER) this.stopReason ??= { path: [], text: "nothing is left to happen" };
      this.guarded(() => this.metering?.finish(limit));
    }
    return hasArrived ?? true;
  }

  /** Hands over what has been recorded since the last report. */
  report(): Report {
    const { clock, status, transcript } = this;
    this.transcript = undefined;
    const isBetweenInstants = this.engine !== undefined && status !== "failed" && this.engine.nextTime() > clock.now;
    return {
      status,
      time: this.time,
      stopTime: toSeconds(this.stopTime),
      stopReason: this.stopReason,
      edits: this.tuning?.tuner?.edits,
      ...(transcript && { transcript }),
      ...(this.metering?.results && { metrics: this.metering.results }),
      transitions: clock.transitions,
      wallSeconds: this.wallSeconds,
      next: status === "paused" ? this.nextEvent() : undefined,
      records: this.context.recorder.drain(isBetweenInstants || status === "failed" ? NEVER : clock.now),
      problems: [
        ...this.problems,
        ...(this.tuning?.problems ?? []),
        ...(this.metering?.problems ?? []),
        ...(status === "finished" || status === "stopped" ? closingRemarks(this.atomics) : []),
      ],
    };
  }

  private stop(reason: unknown): void {
    this.stopReason ??= { path: this.clock.active?.path ?? [], text: reason === undefined ? "" : printValue(reason) };
    this.execution?.stop();
  }

  private compile(model: ModelDocument, options: SimulationOptions): void {
    const settings = { ...DEFAULT_SETTINGS, ...model.settings };
    const { edits = [] } = options;
    const names = new Set([...Object.keys(model.sliders ?? {}), ...edits.map(({ name }) => name)]);
    const { recorder, lines } = this.context;
    const sources = new Sources(model, options.readFile);
    const matlab = new MatlabRuntime(sources, (text, level) => recorder.print(text, level), lines);
    const transcript: Transcript = [];
    const variables = options.recordDetails ? transcribing(matlab.variables, transcript) : matlab.variables;
    const { netlist, findings, metrics } = this.settingUp(() =>
      validateWith({ ...model, settings }, sources, { tunable: names, variables }),
    );
    this.problems.push(...findings.problems);
    if (findings.hasErrors) {
      this.status = "invalid";
      return;
    }
    if (transcript.length > 0) this.transcript = [...transcript];
    const { blockSystem, calledDiagramsUsing } = blockSystemsOf(model, sources, matlab.variables);
    const withScratch = <Result>(check: (variables: Variables) => Result) =>
      this.settingUp(() => check(new MatlabRuntime(sources, () => undefined).variables));
    const tuning = (this.tuning = new Tuning(netlist, this.context, {
      model,
      names,
      edits,
      calledDiagramsUsing,
      withScratch,
    }));
    if (metrics.length > 0) this.metering = new Metering(metrics, this.context);
    const hierarchy = elaborate(netlist, {
      context: this.context,
      tolerances: { relative: settings.relTol, absolute: settings.absTol },
      // From the file's stop time, so that stopping earlier or later changes nothing on the way.
      eventStep: settings.eventStep ?? ((settings.stopTime ?? OPEN_SPAN) || 1) / PROBES_PER_RUN,
      longestStep: settings.stopTime === undefined ? OPEN_SPAN : Infinity,
      text: (file) => sources.data(file),
      blockSystem,
      tuning,
      module: (file) =>
        isMatlabFile(file)
          ? matlab.moduleOf(file)
          : { file, load: () => this.modules.defaultExport(sources.entry(file)) },
    });
    const { root, initOrder, probeOf } = hierarchy;
    this.metering?.attach(hierarchy);
    this.probeOf = probeOf;
    this.execution = new Execution(root, this.clock, this.context.observers);
    this.execution.start(initOrder);
    this.useEngine(options.engine ?? "flat");
  }

  /** Setup scripts draw the same numbers each time that they run, so that tuning changes only what is tuned. */
  private settingUp<Result>(action: () => Result): Result {
    this.setupStream = new RandomStreams(this.seed).ofModule("");
    try {
      return action();
    } finally {
      this.setupStream = undefined;
    }
  }

  private guarded<Result>(action: () => Result): Result | undefined {
    try {
      return action();
    } catch (thrown) {
      this.status = thrown instanceof ModelError || isRefusal(thrown) ? "invalid" : "failed";
      this.problems.push(describeFailure(thrown, this.clock));
      return undefined;
    }
  }

  private nextEvent(): Report["next"] {
    let first: AtomicModel | undefined;
    for (const atomic of this.atomics) {
      const order = first ? atomic.nextTime - first.nextTime || atomic.nextStep - first.nextStep : -1;
      if (atomic.nextTime <= this.clock.stopTime && atomic.nextTime < NEVER && order < 0) first = atomic;
    }
    return first && { path: first.path, time: toSeconds(first.nextTime), description: first.describeNext() ?? "" };
  }
}
