import type { Clock } from "../devs/clock";
import type { AtomicModel } from "../devs/model";
import { type CauseId, NO_CAUSE } from "../devs/outbox";
import type { Recorder, SeriesWriter } from "./recorder";

export const EffectKind = {
  /** A job or an invocation arrived. The subject is its task's or handler's number in the kernel, from 0. */
  Job: 0,
  /** An output was written. The subject is the port's number, or a kernel's channel's, from 0. */
  Write: 1,
  /** A task or a handler took a message. The subject is its number in the kernel. */
  Read: 2,
  /** A network took a message. The subject is its number there, from 0. */
  Frame: 3,
} as const;
export type EffectKind = (typeof EffectKind)[keyof typeof EffectKind];

/** `block` is a label that holds `[path, role]` as JSON, and `name` one that holds the task's or the port's name. */
export const EFFECT_COLUMNS = ["transition", "atomic", "kind", "subject", "cause", "block", "name", "job"] as const;
/** All but `cause` and `line` are labels. */
export const CALL_COLUMNS = ["block", "cause", "primitive", "argument", "file", "line"] as const;

/** A call by which code samples, or passes its cause on. It has no id, so noting it changes none. */
export interface Call {
  cause: CauseId;
  primitive: string;
  /** The first one, if it is a name or a number. */
  argument: string;
  code: { file: string; line: number } | undefined;
}

/** From the number of a kernel's task or handler to its name in the schedule, and the id of its present job. */
export type ActivityLookup = (subject: number) => { name: string; job: CauseId };

/** The label of the log in which `tt.reached` keeps a stamp's ages. It sets such a log apart from the others. */
export function ageLabel(stamp: string): string {
  return `age of ${stamp}`;
}

export function blockLabel(path: readonly string[], role: string | undefined): string {
  return JSON.stringify([path, role ?? ""]);
}

const columnsOf = (labels: readonly string[]) => labels.map((label) => ({ label, held: true }));

/**
 * Numbers every job, frame and output write, from 1, and can record what caused each. The ids are the same whether or not
 * they are recorded, so a replay can fill in what a fast run left out.
 */
export class Causes {
  private lastId: CauseId = 0;
  /** Row n − 1 is the effect with id n. */
  private readonly effects: SeriesWriter | undefined;
  private readonly calls: SeriesWriter | undefined;
  private readonly kernels = new Map<AtomicModel, ActivityLookup>();
  private readonly blockLabels = new Map<AtomicModel, string>();

  constructor(
    private readonly clock: Clock,
    recorder?: Recorder,
  ) {
    this.effects = recorder?.series({ kind: "causes", path: [], columns: columnsOf(EFFECT_COLUMNS) });
    this.calls = recorder?.series({ kind: "causes", path: [], name: "calls", columns: columnsOf(CALL_COLUMNS) });
  }

  get isRecording(): boolean {
    return this.effects?.isRecorded ?? false;
  }

  /** Gives an id to an effect in the model whose code is executing. */
  add(kind: EffectKind, subject: number, cause: CauseId): CauseId {
    if (this.effects) this.record(this.effects, kind, subject, cause);
    return ++this.lastId;
  }

  introduce(kernel: AtomicModel, lookup: ActivityLookup): void {
    this.kernels.set(kernel, lookup);
  }

  noteCall(kernel: AtomicModel, { cause, primitive, argument, code }: Call): void {
    const { calls } = this;
    if (!calls) return;
    const [block, ...texts] = [this.labelOf(kernel), primitive, argument, code?.file ?? ""].map((text) =>
      calls.numberOf(text),
    );
    calls.appendRow(this.clock.now, [block, cause, ...texts, code?.line ?? 0]);
  }

  private record(effects: SeriesWriter, kind: EffectKind, subject: number, cause: CauseId): void {
    const { now, transitions, active } = this.clock;
    const isOfTask = kind === EffectKind.Job || kind === EffectKind.Read;
    const activity = isOfTask && active ? this.kernels.get(active)?.(subject) : undefined;
    const name = kind === EffectKind.Write ? active?.nameOfWrite(subject) : activity?.name;
    effects.appendRow(now, [
      transitions,
      active?.rank ?? -1,
      kind,
      subject,
      cause,
      effects.numberOf(active ? this.labelOf(active) : blockLabel([], undefined)),
      effects.numberOf(name ?? ""),
      kind === EffectKind.Job ? this.lastId + 1 : (activity?.job ?? NO_CAUSE),
    ]);
  }

  private labelOf(model: AtomicModel): string {
    let label = this.blockLabels.get(model);
    if (label === undefined) this.blockLabels.set(model, (label = blockLabel(model.path, model.role)));
    return label;
  }
}
