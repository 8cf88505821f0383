import { after, type Cadence, type Seconds, type Ticks, toTicks } from "../../devs/time";
import type { Message } from "../../ports/messages";
import { PriorityQueue } from "../../ports/priority-queue";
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

interface Source {
  /** By message id. */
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

  constructor(
    private readonly traffic: Traffic,
    private readonly rows: readonly (IrtRow & { times: Cadence })[],
    private readonly hasOtherMessages: (node: number) => boolean,
  ) {
    this.sources = byNode(traffic.nodes, () => ({ queues: new Map(), queued: 0, sending: 0, latest: undefined }));
  }

  rowFor({ id, sender }: Message): IrtRow | undefined {
    return this.rows.find((row) => row.id === id && row.from === sender);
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
  }

  step(now: Ticks): void {
    const { traffic } = this;
    for (const { frame } of this.flights.takeDue(now)) {
      this.sources[frame.sender].sending--;
      traffic.stop(frame);
      traffic.arriveAll(frame);
    }
    for (const row of traffic.firstChance === now ? this.rows : []) {
      const cycle = row.times.indexAt(now);
      if (cycle >= 0 && row.times.at(cycle) === now) this.act(row, now);
    }
  }

  nextTimeAfter(now: Ticks): Ticks {
    return this.rows.reduce(
      (time, row) => (this.cargoOf(row) ? Math.min(time, row.times.at(Math.max(0, row.times.indexAt(now) + 1))) : time),
      this.flights.nextTime,
    );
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
  }

  frames(): Frame[] {
    return [
      ...this.sources.flatMap((_, node) => this.unsent(node)),
      ...this.flights.inOrder().map(({ frame }) => frame),
    ];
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
