import type { CauseId } from "../../sim/devs/outbox";
import type { NotedPrimitive } from "../../sim/kernel/primitives/noted-calls";
import { blockLabel, CALL_COLUMNS, EFFECT_COLUMNS, EffectKind } from "../../sim/ports/causes";
import { countWhile } from "../../sim/ports/search";
import { Column } from "../column";
import type { RunRecord, Series } from "../record";

export interface CodePlace {
  file: string;
  line: number;
}

export interface Effect {
  id: CauseId;
  time: number;
  kind: EffectKind;
  subject: number;
  cause: CauseId;
  path: readonly string[];
  /** Of the task or the port. */
  name: string;
  /** For a job or a read: the job's id. */
  job: CauseId;
}

export interface NotedCall {
  time: number;
  path: readonly string[];
  cause: CauseId;
  primitive: NotedPrimitive;
  argument: string;
  code: CodePlace | undefined;
}

const pathIn = (label: string) => (JSON.parse(label) as [string[], string])[0];

function placesOf<Name extends string>(names: readonly Name[]): Record<Name, number> {
  return Object.fromEntries(names.map((name, place) => [name, place])) as Record<Name, number>;
}

const [EFFECT, CALL] = [placesOf(EFFECT_COLUMNS), placesOf(CALL_COLUMNS)];

/** The effects and the noted calls of a run that has recorded its causes and has ended. */
export class CauseTable {
  private readonly effects: Series;
  private readonly calls: Series;
  /** Ids, ascending: of each task's jobs, each port's writes and each network's frames. */
  private readonly lists = new Map<string, Column>();

  constructor(record: RunRecord) {
    [this.effects, this.calls] = record.ofKind("causes");
    const { columns, length } = this.effects;
    for (let row = 0; row < length; row++) {
      const kind = columns[EFFECT.kind].at(row);
      if (kind === EffectKind.Read) continue;
      const which =
        kind === EffectKind.Frame ? 0 : columns[kind === EffectKind.Job ? EFFECT.name : EFFECT.subject].at(row);
      const key = `${kind} ${columns[EFFECT.block].at(row)} ${which}`;
      let list = this.lists.get(key);
      if (!list) this.lists.set(key, (list = new Column()));
      list.push(row + 1);
    }
  }

  effect(id: CauseId): Effect | undefined {
    const { times, columns, labels, length } = this.effects;
    if (id < 1 || id > length) return undefined;
    const at = (column: number) => columns[column].at(id - 1);
    return {
      id,
      time: times.at(id - 1),
      kind: at(EFFECT.kind) as EffectKind,
      subject: at(EFFECT.subject),
      cause: at(EFFECT.cause),
      path: pathIn(labels[at(EFFECT.block)]),
      name: labels[at(EFFECT.name)],
      job: at(EFFECT.job),
    };
  }

  /** Jobs and messages count from 0. */
  job(path: readonly string[], task: string, number: number): Effect | undefined {
    return this.nth(this.jobsOf(path, task), number);
  }

  frame(path: readonly string[], message: number): Effect | undefined {
    return this.nth(this.listOf(EffectKind.Frame, blockLabel(path, undefined), 0), message);
  }

  numberOfJob({ id, path, name }: Effect): number {
    return this.jobsOf(path, name).lastAtOrBelow(id);
  }

  latestWrite(path: readonly string[], role: string | undefined, port: number, time: number): Effect | undefined {
    const ids = this.listOf(EffectKind.Write, blockLabel(path, role), port);
    return this.nth(ids, countWhile(ids, (id) => this.effects.times.at(id - 1) <= time) - 1);
  }

  /** How many effects of its kind and with its cause came before this one, from a time on. */
  elderSiblings({ id, kind, cause }: Effect, since: number): number {
    const { times, columns } = this.effects;
    let count = 0;
    for (let row = id - 2; row >= cause && times.at(row) >= since; row--)
      if (columns[EFFECT.cause].at(row) === cause && columns[EFFECT.kind].at(row) === kind) count++;
    return count;
  }

  /** The calls of these primitives from one time to another, both included: of any cause, or only of one. */
  callsOf(primitives: readonly NotedPrimitive[], from: number, to: number, cause?: CauseId): NotedCall[] {
    const { times, columns, labels } = this.calls;
    const found: NotedCall[] = [];
    for (let row = countWhile(times, (time) => time < from); row < times.length && times.at(row) <= to; row++) {
      const at = (column: number) => columns[column].at(row);
      if (cause !== undefined && at(CALL.cause) !== cause) continue;
      const primitive = primitives.find((name) => name === labels[at(CALL.primitive)]);
      if (!primitive) continue;
      found.push({
        time: times.at(row),
        path: pathIn(labels[at(CALL.block)]),
        cause: at(CALL.cause),
        primitive,
        argument: labels[at(CALL.argument)],
        code: at(CALL.line) > 0 ? { file: labels[at(CALL.file)], line: at(CALL.line) } : undefined,
      });
    }
    return found;
  }

  private jobsOf(path: readonly string[], task: string): Column {
    return this.listOf(EffectKind.Job, blockLabel(path, undefined), this.effects.labels.indexOf(task));
  }

  private listOf(kind: EffectKind, block: string, which: number): Column {
    return this.lists.get(`${kind} ${this.effects.labels.indexOf(block)} ${which}`) ?? new Column();
  }

  private nth(ids: Column, place: number): Effect | undefined {
    return place >= 0 && place < ids.length ? this.effect(ids.at(place)) : undefined;
  }
}
