import { PriorityQueue } from "../ports/priority-queue";
import { ScheduleState } from "../ports/records";
import type { Frame } from "./frame";
import { byNode } from "./timers";

export type QueueOrder = "fifo" | "priority";

/** Each node's send queue. A frame that has begun stays its head until it is finished or abandoned. */
export class SendQueues {
  /** Kept only once a protocol has asked, since most never do. */
  private backloggedNodes: Set<number> | undefined = undefined;
  private readonly waiting: PriorityQueue<Frame>[];
  private readonly begun: (Frame | undefined)[];

  constructor(
    nodes: number,
    private readonly order: QueueOrder = "fifo",
  ) {
    this.waiting = byNode(nodes, () => new PriorityQueue<Frame>());
    this.begun = byNode(nodes, () => undefined);
  }

  /** The nodes that have a frame. */
  get backlogged(): ReadonlySet<number> {
    return (this.backloggedNodes ??= new Set([...this.waiting.keys()].filter((node) => this.head(node))));
  }

  add(frame: Frame): void {
    this.waiting[frame.sender].place(frame, this.order === "priority" ? frame.message.priority : 0);
    this.backloggedNodes?.add(frame.sender);
  }

  head(node: number): Frame | undefined {
    return this.begun[node] ?? this.waiting[node].first;
  }

  hasBegun(node: number): boolean {
    return this.begun[node] !== undefined;
  }

  begin(frame: Frame): void {
    this.waiting[frame.sender].remove(frame);
    this.begun[frame.sender] = frame;
  }

  /** The frame waits again, in its old place or before all. */
  abandon(frame: Frame, staysFirst: boolean): void {
    this.begun[frame.sender] = undefined;
    this.waiting[frame.sender].place(frame, staysFirst ? -Infinity : frame.key, frame.ticket);
  }

  finish({ sender }: Frame): void {
    this.begun[sender] = undefined;
    if (!this.head(sender)) this.backloggedNodes?.delete(sender);
  }

  stateOf(node: number, isSending = this.hasBegun(node)): ScheduleState {
    return isSending ? ScheduleState.Sending : this.head(node) ? ScheduleState.Waiting : ScheduleState.Idle;
  }

  unsent(node: number): Frame[] {
    return this.waiting[node].inOrder();
  }

  discard(node: number): void {
    for (const frame of this.unsent(node)) this.waiting[node].remove(frame);
    if (!this.head(node)) this.backloggedNodes?.delete(node);
  }

  frames(): Frame[] {
    return this.begun.flatMap((begun, node) => [begun ?? [], this.unsent(node)].flat());
  }
}
