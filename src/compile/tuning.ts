import type { Json, ModelDocument } from "../model/document";
import type { Variables } from "../model/matlab-values";
import { withParameters } from "../model/overrides";
import { formatProblem, isError, ModelError, problem, type Problem } from "../model/problem";
import { SimulationError } from "../sim/devs/error";
import { type Ticks, toSeconds } from "../sim/devs/time";
import { editTimeAt, type ParameterEdit, tickOf, Tuner } from "../sim/discrete/tuner";
import type { RunContext } from "../sim/ports/context";
import type { HeldSignal } from "../sim/ports/signal";
import { didYouMean, quoteAll } from "../text/wording";
import { type Checked, checkDiagram } from "./check";
import type { AtomicPort } from "./couplings";
import { fingerprintOf, followingOf } from "./following";
import type { Netlist, Part, Place } from "./netlist";

type TunedValues = ReadonlyMap<string, number>;

export interface TuningSetup {
  model: ModelDocument;
  /** The parameters that the netlist was checked to be tunable for. */
  names: ReadonlySet<string>;
  edits: readonly ParameterEdit[];
  /** Lends a new MATLAB workspace, in which setup scripts can run again without disturbing the run. */
  withScratch: (check: (variables: Variables) => Checked) => Checked;
  /** The diagrams that code has called so far and that use this parameter. */
  calledDiagramsUsing: (name: string) => string[];
}

const keyOf = ({ path }: Place) => JSON.stringify(path);

/**
 * The parameters of one run. An edit has the whole model checked again with the new values, and each running block takes
 * what it can of its counterpart there.
 */
export class Tuning {
  /** Undefined if no parameter is tunable. */
  readonly tuner: Tuner | undefined;
  private values: TunedValues = new Map();
  /** Each block's counterpart in the model as it was last tuned. */
  private readonly latest = new Map<Part, Part>();
  private readonly paramsTaken = new Map<Part, string>();
  /** By the block, and by the signal that holds its equations' numbers. */
  private readonly ports = new Map<Part | HeldSignal, AtomicPort>();
  private strays: ReadonlySet<string> = new Set();
  private readonly warnings = new Map<string, Problem>();
  /** A live edit is checked when it is made, and again when it is played. */
  private lastCheck: { key: string; netlist: Netlist } | undefined;

  constructor(
    private readonly netlist: Netlist,
    private readonly context: RunContext,
    private readonly setup: TuningSetup,
  ) {
    if (setup.names.size === 0) return;
    const model = (this.tuner = new Tuner(context.causes, setup.edits, (edits) => this.play(edits)));
    // All at once, since `addOutput` copies the list.
    const followers = netlist.parts.filter(({ followsTuning }) => followsTuning);
    model.outputs = followers.map(({ path }) => path.join("/"));
    followers.forEach((part, port) => this.ports.set(part.equations?.signal ?? part, { model, port }));
  }

  get problems(): Problem[] {
    return [...this.warnings.values()];
  }

  /** The tuner's output that tells of a block's new params, or of new numbers in its equations. */
  portOf(follower: Part | HeldSignal): AtomicPort | undefined {
    return this.ports.get(follower);
  }

  /** A parameter's present value, as the block sees it. */
  parameter(part: Part, name: string): Json {
    const { scope } = this.latest.get(part) ?? part;
    const value = scope.lookUp(name);
    if (value !== undefined) return typeof value === "object" ? structuredClone(value) : value;
    throw new SimulationError({
      cause: `There is no parameter "${name}".`,
      cure:
        didYouMean(name, scope.known()) ?? "Add it to the parameters of the model, or of a subsystem around the block.",
    });
  }

  /** Schedules an edit for just after `present`. False if it is refused, or the run ends first. */
  request(name: string, value: number, present: Ticks): boolean {
    const edit = { time: editTimeAt(present), name, value };
    if (tickOf(edit) > this.context.clock.stopTime) return false;
    if (!this.check([...(this.tuner?.waitingUntil(tickOf(edit)) ?? []), edit])) return false;
    this.warnings.delete(name);
    this.tuner?.schedule(edit);
    return true;
  }

  /** The model after these further edits. If it would be invalid, the last of them is blamed. */
  private check(edits: readonly ParameterEdit[]): { values: TunedValues; netlist: Netlist } | undefined {
    const values = new Map([...this.values, ...edits.map(({ name, value }) => [name, value] as const)]);
    try {
      return { values, netlist: this.netlistWith(values) };
    } catch (error) {
      if (!(error instanceof ModelError)) throw error;
      const [{ name, value, time }, [found]] = [edits[edits.length - 1], error.problems];
      const cause = `"${name}" cannot be tuned to ${value}. ${formatProblem({ ...found, cure: undefined })}`;
      this.warnings.set(name, problem({ severity: "warning", parameter: name, time, cause, cure: found.cure }));
      return undefined;
    }
  }

  private netlistWith(values: TunedValues): Netlist {
    const model = withParameters(this.setup.model, values);
    for (const [name, value] of values) {
      if (!Number.isFinite(value)) throw new ModelError({ cause: "That is no finite number.", cure: "Give it one." });
      if (!this.setup.names.has(name))
        throw new ModelError({ cause: "It had no slider when the run began.", cure: "Give it one, and run again." });
    }
    const key = JSON.stringify([...values]);
    if (this.lastCheck?.key === key) return this.lastCheck.netlist;
    const { netlist, findings } = this.setup.withScratch((variables) => checkDiagram(model, { variables }));
    if (findings.hasErrors) throw new ModelError(findings.problems.filter(isError));
    this.lastCheck = { key, netlist };
    return netlist;
  }

  private play(edits: readonly ParameterEdit[]): { port: number; value: unknown }[] {
    const checked = this.check(edits);
    if (!checked) return [];
    this.values = checked.values;
    for (const { name, value } of edits) this.context.recorder.print(`${name} is tuned to ${value}`);
    const names = edits.map(({ name }) => name);
    for (const diagram of names.flatMap(this.setup.calledDiagramsUsing))
      this.warn(this.netlist.top, names, `The diagram "${diagram}", which code calls, is built only once`);

    const counterparts = new Map(checked.netlist.parts.map((part) => [keyOf(part), part]));
    const strays: Part[] = [];
    const messages = this.netlist.parts.flatMap((part) => {
      const wanted = counterparts.get(keyOf(part));
      counterparts.delete(keyOf(part));
      if (wanted?.definition === part.definition) return this.retune(part, wanted, names);
      strays.push(part);
      return [];
    });
    this.warnOfContents([...strays, ...counterparts.values()], names);
    return messages;
  }

  private retune(part: Part, wanted: Part, names: readonly string[]): { port: number; value: unknown }[] {
    const previous = this.latest.get(part) ?? part;
    this.latest.set(part, wanted);
    if (!part.isTunable || fingerprintOf(previous.params) === fingerprintOf(wanted.params)) return [];
    const { taken, kept } = followingOf(part, wanted);
    if (kept) this.warn(part, names, `${kept.what} ${kept.why}`);
    const { equations } = part;
    const port = this.portOf(equations?.signal ?? part)?.port;
    if (!taken || port === undefined) return [];
    if (equations) return equations.signal.setAll(taken.numbers ?? []) ? [{ port, value: taken.numbers }] : [];
    const [old, now] = [this.paramsTaken.get(part) ?? fingerprintOf(part.params), fingerprintOf(taken.params)];
    this.paramsTaken.set(part, now);
    return now === old ? [] : [{ port, value: taken.params }];
  }

  /** `strays` are the blocks that only the run or only the tuned model has. */
  private warnOfContents(strays: readonly Part[], names: readonly string[]): void {
    const known = this.strays;
    this.strays = new Set(strays.map(keyOf));
    for (const { level } of strays.filter((part) => !known.has(keyOf(part))))
      this.warn(level, names, "A subsystem's copies and contents are made only when a run starts");
  }

  /** Once for each block in the document, parameter and reason, however long a slider is dragged. */
  private warn({ path, address }: Place, names: readonly string[], reason: string): void {
    const key = JSON.stringify([address, names, reason]);
    if (this.warnings.has(key)) return;
    const cause = `${reason}, so it does not follow ${quoteAll(names)} and keeps its old value.`;
    const time = toSeconds(this.context.clock.now);
    const cure = "Run again to use the new one.";
    this.warnings.set(key, { severity: "warning", path, address, parameter: names[0], time, cause, cure });
  }
}
