/** Names the record of a job or an output write, so that its effects can point back at it. */
export type CauseId = number;
export const NO_CAUSE: CauseId = 0;

/** The emits of one output function, held until the sender's internal transition is done. Reused for every cycle. */
export class Outbox {
  count = 0;
  readonly ports: number[] = [];
  readonly values: unknown[] = [];
  readonly causes: CauseId[] = [];

  emit(port: number, value: unknown, cause: CauseId): void {
    const index = this.count++;
    this.ports[index] = port;
    this.values[index] = value;
    this.causes[index] = cause;
  }
}
