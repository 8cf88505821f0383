import { AtomicModel } from "../devs/model";
import { NO_CAUSE, type Outbox } from "../devs/outbox";
import { NEVER, type Seconds, tickAfter, type Ticks, toSeconds, toTicks } from "../devs/time";
import { type Causes, EffectKind } from "../ports/causes";

export interface ParameterEdit {
  time: Seconds;
  name: string;
  value: number;
}

/** Puts edits into effect, and says what to tell on which ports. */
export type Retune = (edits: readonly ParameterEdit[]) => { port: number; value: unknown }[];

/** One tick later, since only then is all of an instant known to be over, however far it had come when the edit was made. */
export function tickOf({ time }: Pick<ParameterEdit, "time">): Ticks {
  return tickAfter(toTicks(Math.max(time, 0)));
}

/** The earliest time that an edit can have, if everything up to `present` may have happened. */
export function editTimeAt(present: Ticks): Seconds {
  let time = toSeconds(present);
  // Late in a run, seconds are coarser than ticks.
  while (tickOf({ time }) <= present) time *= 1 + Number.EPSILON;
  return time;
}

/** Plays a run's timed edits, with one output for each block that can follow. Without edits it makes no transition. */
export class Tuner extends AtomicModel {
  /** In order of time. Replaced at each change, so a report can keep it. */
  edits: readonly ParameterEdit[];
  private played = 0;

  constructor(
    private readonly causes: Causes,
    edits: readonly ParameterEdit[],
    private readonly retune: Retune,
  ) {
    super({ path: ["parameters"], role: "tuner" }, [], []);
    this.edits = edits.toSorted((a, b) => a.time - b.time);
  }

  /** The edits that are yet to be played, up to and at this time. */
  waitingUntil(time: Ticks): ParameterEdit[] {
    return this.edits.slice(this.played).filter((edit) => tickOf(edit) <= time);
  }

  /** Takes an edit for the future, in place of its parameter's from then on. The engine must then be made anew. */
  schedule(edit: ParameterEdit): void {
    const tick = tickOf(edit);
    const kept = this.edits.filter((other) => other.name !== edit.name || tickOf(other) < tick);
    this.edits = [...kept, edit].sort((a, b) => a.time - b.time);
    this.nextTime = this.nextEventTime();
  }

  nextEventTime(): Ticks {
    return this.played < this.edits.length ? tickOf(this.edits[this.played]) : NEVER;
  }

  output(outbox: Outbox): void {
    for (const { port, value } of this.retune(this.waitingUntil(this.nextTime)))
      outbox.emit(port, value, this.causes.add(EffectKind.Write, port, NO_CAUSE));
  }

  internal(now: Ticks): void {
    this.played += this.waitingUntil(now).length;
  }

  external(): void {}

  inspect(): unknown {
    const tuned = Object.fromEntries(this.edits.slice(0, this.played).map(({ name, value }) => [name, value]));
    return { tuned, waiting: this.edits.length - this.played };
  }

  describeNext(): string | undefined {
    const next = this.edits.at(this.played);
    return next && `sets ${next.name} to ${next.value}`;
  }
}
