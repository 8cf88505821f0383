import { after, type Cadence, NEVER, type Seconds, tickBefore, type Ticks, toTicks } from "../../devs/time";
import type { Message } from "../../ports/messages";
import { PriorityQueue, QueueEntry } from "../../ports/priority-queue";
import { ScheduleState } from "../../ports/records";
import type { Frame } from "../frame";
import { byNode, NodeTimer, Timers } from "../timers";
import type { Traffic } from "../traffic";

export interface IrtRow {
  id: number;
  from: number;
  to: number;
  /** From the beginning of the IRT phase. */
  start: Seconds;
  duration: Seconds;
}

type TimedRow = IrtRow & { times: Cadence };

/** It is due at the row's next start, while the row may have something to carry. Those due together act in the table's order. */
class RowTimer extends QueueEntry {
  constructor(
    readonly row: TimedRow,
    readonly index: number,
  ) {
    super();
  }
}

interface Source {
  /** By message id. */
  rows: Map<number, RowTimer[]>;
  queues: Map<number, PriorityQueue<Frame>>;
  queued: number;
  sending: number;
  /** Of any kind. */
  latest: Frame | undefined;
}

class Flight extends NodeTimer {
  constructor(readonly frame: Frame) {
    super(frame.sender);
  }
}

/** PROFINET's scheduled traffic. Each row carries a message once a cycle, and the latest again if there is no new one. */
export class IrtTraffic {
  private readonly sources: Source[];
  private readonly flights = new Timers<Flight>();
  private readonly starts = new PriorityQueue<RowTimer>();

  constructor(
    private readonly traffic: Traffic,
    rows: readonly TimedRow[],
    private readonly hasOtherMessages: (node: number) => boolean,
  ) {
    this.sources = byNode(traffic.nodes, () => ({
      rows: new Map(),
      queues: new Map(),
      queued: 0,
      sending: 0,
      latest: undefined,
    }));
    rows.forEach((row, index) => {
      const [own, timer] = [this.sources[row.from].rows, new RowTimer(row, index)];
      if (!own.get(row.id)?.push(timer)) own.set(row.id, [timer]);
    });
  }

  get nextTime(): Ticks {
    return Math.min(this.flights.nextTime, this.starts.first?.key ?? NEVER);
  }

  rowFor({ id, sender }: Message): IrtRow | undefined {
    return this.sources[sender].rows.get(id)?.[0].row;
  }

  noteLatest(frame: Frame): void {
    this.sources[frame.sender].latest = frame;
  }

  /** What has been discarded is not repeated. */
  forget(frames: readonly Frame[]): void {
    for (const frame of frames)
      if (this.sources[frame.sender].latest === frame) this.sources[frame.sender].latest = undefined;
  }

  enqueue(frame: Frame): void {
    const source = this.sources[frame.sender];
    const queue = source.queues.get(frame.message.id) ?? new PriorityQueue<Frame>();
    source.queues.set(frame.message.id, queue);
    queue.place(frame, -frame.message.priority);
    source.queued++;
    this.arm(source, frame.message.id, this.traffic.firstChance);
  }

  step(now: Ticks): void {
    const { traffic } = this;
    for (const { frame } of this.flights.takeDue(now)) {
      this.sources[frame.sender].sending--;
      traffic.stop(frame);
      traffic.arriveAll(frame);
    }
    for (let timer = this.starts.first; timer && timer.key <= now; timer = this.starts.first) {
      this.starts.remove(timer);
      this.act(timer.row, now);
      const source = this.sources[timer.row.from];
      if (source.queues.get(timer.row.id)?.first) this.arm(source, timer.row.id, now, timer);
      else this.armRepeat(source, now, timer);
    }
  }

  stateOf(node: number): ScheduleState {
    const { sending, queued } = this.sources[node];
    return sending > 0 ? ScheduleState.Sending : queued > 0 ? ScheduleState.Waiting : ScheduleState.Idle;
  }

  unsent(node: number): Frame[] {
    return [...this.sources[node].queues.values()].flatMap((queue) => queue.inOrder());
  }

  discard(node: number): void {
    const source = this.sources[node];
    for (const frame of this.unsent(node)) source.queues.get(frame.message.id)?.remove(frame);
    source.queued = 0;
    this.armRepeat(source, this.traffic.firstChance);
  }

  frames(): Frame[] {
    return [
      ...this.sources.flatMap((_, node) => this.unsent(node)),
      ...this.flights.inOrder().map(({ frame }) => frame),
    ];
  }

  /** Sets an id's rows for their first start at or after `from`. In that instant, the rows up to `last` have had their turn. */
  private arm(source: Source, id: number, from: Ticks, last?: RowTimer): void {
    for (const timer of source.rows.get(id) ?? []) {
      if (timer.isQueued) continue;
      const { times } = timer.row;
      const hasPassed = last !== undefined && timer.index <= last.index;
      const start = times.at(Math.max(0, times.indexAt(hasPassed ? from : tickBefore(from)) + 1));
      this.starts.place(timer, start, timer.index);
    }
  }

  /** With the queue empty, the rows of the latest message repeat it. */
  private armRepeat(source: Source, from: Ticks, last?: RowTimer): void {
    if (source.queued === 0 && source.latest) this.arm(source, source.latest.message.id, from, last);
  }

  private cargoOf({ id, from }: IrtRow): Frame | undefined {
    const { queues, queued, latest } = this.sources[from];
    const mayRepeat = queued === 0 && !this.hasOtherMessages(from) && latest?.message.id === id;
    return mayRepeat ? latest : queues.get(id)?.first;
  }

  private act(row: IrtRow, now: Ticks): void {
    const source = this.sources[row.from];
    let frame = this.cargoOf(row);
    if (!frame) return;
    if (source.queued === 0) frame = this.traffic.open({ ...frame.message, wantsOutcome: false }, row.to, frame.cause);
    else {
      source.queues.get(row.id)?.remove(frame);
      source.queued--;
    }
    frame.receiver = row.to;
    source.sending++;
    this.traffic.start(frame);
    this.flights.place(new Flight(frame), after(now, toTicks(row.duration)));
  }
}
