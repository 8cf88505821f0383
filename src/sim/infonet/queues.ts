import { NEVER, type Ticks } from "../devs/time";
import { PriorityQueue } from "../ports/priority-queue";
import { countWhile } from "../ports/search";
import { isGenerator, Suspensions } from "../ports/suspensions";
import type { Graph } from "./graph";
import { Condition, type Process } from "./objects";

/** The end of a hold, or an `until` condition. */
export type Wait = Ticks | (() => unknown);

/** Drops the items that fail the test, in place. */
function keep<Item>(items: Item[], passes: (item: Item) => boolean): void {
  let kept = 0;
  for (const item of items) if (passes(item)) items[kept++] = item;
  while (items.length > kept) items.pop();
}

/** A net's processes: the active one, Ready and Waiting (Hrubý's definitions 8 to 10). */
export class Queues {
  active: Process | undefined = undefined;
  readonly ready: Process[] = [];
  readonly suspensions = new Suspensions<Wait, void>();
  /**
   * Waiting is in two parts, so that a look passes over those that only wait for a hold to end. The others are polled,
   * in the order of suspension. A process with a hold and a continue condition is in both.
   */
  private readonly holds = new PriorityQueue<Process>();
  private readonly polled: Process[] = [];
  /** Those that can still start, in the order of creation. */
  private readonly starters = new Set<Process>();
  /** False while nothing in Ready has a condition that could send it back. */
  private isReadyConditional = false;
  private suspended = 0;

  constructor(private readonly graph: Graph) {}

  get nextHoldEnd(): Ticks {
    return this.holds.first?.key ?? NEVER;
  }

  get waiting(): Process[] {
    return [...new Set([...this.polled, ...this.holds.inOrder()])].sort((a, b) => a.order - b.order);
  }

  add(process: Process): void {
    this.starters.add(process);
  }

  remove(process: Process): void {
    this.starters.delete(process);
    this.graph.release(process.start);
    if (process === this.active || !process.isAlive) return;
    this.holds.remove(process);
    for (const queue of [this.ready, this.polled]) keep(queue, (other) => other !== process);
    this.end(process);
  }

  /** The net must be stabilised. */
  look(now: Ticks): void {
    for (let over = this.holds.first; over && over.key <= now; over = this.holds.first) {
      this.holds.remove(over);
      this.graph.witness?.touch(over);
      if (!over.continue) this.poll(over);
    }
    if (this.isReadyConditional) {
      this.isReadyConditional = false;
      keep(this.ready, this.staysReady);
    }
    keep(this.polled, this.staysWaiting);
    for (const process of this.starters) {
      if (!this.hasTurnedTrue(process) || process.isAlive) continue;
      process.isAlive = true;
      process.order = this.suspended++;
      this.graph.witness?.touch(process);
      if (this.staysWaiting(process)) this.polled.push(process);
    }
  }

  /** Runs the head of Ready for one stretch. After a fault it stays active, so that the message can name it. */
  runHead(now: Ticks): void {
    const process = this.ready.shift();
    if (!process) return;
    this.active = process;
    this.graph.release(process.until);
    process.until = undefined;
    const wait = this.suspensions.resume((process.run ??= begin(process)), undefined);
    this.active = undefined;
    this.graph.witness?.touch(process);
    if (wait === undefined || process.isRemoved) return this.end(process);
    process.order = this.suspended++;
    if (typeof wait === "function") process.until = new Condition(process, wait);
    else if (wait > now) this.holds.place(process, wait);
    if (process.holdEnd === undefined || process.continue) this.polled.push(process);
  }

  private hasTurnedTrue(process: Process): boolean {
    const { start } = process;
    if (!start) return this.starters.delete(process);
    const held = start.holds;
    return this.graph.judge(start) && !held;
  }

  /** Both conditions are judged even if one fails, since a change of either is an event. */
  private mayRun(process: Process): boolean {
    const isAllowed = !process.continue || this.graph.judge(process.continue);
    const isAwaited = !process.until || this.graph.judge(process.until);
    return isAllowed && isAwaited && process.holdEnd === undefined;
  }

  private readonly staysReady = (process: Process): boolean => {
    if (!this.mayRun(process)) {
      this.poll(process);
      return false;
    }
    if (process.continue || process.until) this.isReadyConditional = true;
    return true;
  };

  private readonly staysWaiting = (process: Process): boolean => {
    if (!this.mayRun(process)) return true;
    this.ready.push(process);
    if (process.continue || process.until) this.isReadyConditional = true;
    return false;
  };

  private poll(process: Process): void {
    const place = countWhile(this.polled, (other) => other.order < process.order);
    if (place === this.polled.length) this.polled.push(process);
    else this.polled.splice(place, 0, process);
  }

  private end(process: Process): void {
    this.graph.release(process.continue);
    this.graph.release(process.until);
    process.isAlive = false;
    process.until = process.run = undefined;
  }
}

function begin({ body }: Process): Iterator<unknown, unknown, unknown> {
  const result = body();
  // A plain function never waits, and has had its one stretch by now.
  return isGenerator(result) ? result : [].values();
}
