import type { Clock } from "../devs/clock";
import type { CauseId } from "../devs/outbox";
import type { Recorder, SeriesWriter } from "./recorder";

export const EffectKind = {
  /** A job or an invocation arrived. The subject is its task's or handler's number in the kernel, from 0. */
  Job: 0,
  /** An output was written. The subject is the port's number, from 0. */
  Write: 1,
  /** A task or a handler took a message. The subject is its number in the kernel. */
  Read: 2,
  /** A network took a message. The subject is its number there, from 0. */
  Frame: 3,
} as const;
export type EffectKind = (typeof EffectKind)[keyof typeof EffectKind];

const COLUMNS = ["transition", "atomic", "kind", "subject", "cause"].map((label) => ({ label, held: true }));

/**
 * Numbers every job, frame and output write, from 1, and can record what caused each. The ids are the same whether or not
 * they are recorded, so a replay can fill in what a fast run left out.
 */
export class Causes {
  private lastId: CauseId = 0;
  /** Row n − 1 is the effect with id n. */
  private readonly series: SeriesWriter | undefined;

  constructor(
    private readonly clock: Clock,
    recorder?: Recorder,
  ) {
    this.series = recorder?.series({ kind: "causes", path: [], columns: COLUMNS });
  }

  /** Gives an id to an effect in the model whose code is executing. */
  add(kind: EffectKind, subject: number, cause: CauseId): CauseId {
    const { clock } = this;
    this.series?.appendRow(clock.now, [clock.transitions, clock.active?.timing.rank ?? -1, kind, subject, cause]);
    return ++this.lastId;
  }
}
