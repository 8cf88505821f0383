import { BROADCAST, type Fate, FATES, isMishap } from "../../sim/ports/messages";
import { FrameEvent, type NetworkInfo } from "../../sim/ports/records";
import { Column } from "../column";
import type { RunRecord, Series } from "../record";
import { between, Sample } from "../sample";

export { BROADCAST, type Fate, isMishap };

export interface SentMessage {
  /** From 0. */
  number: number;
  time: number;
  sender: number;
  receiver: number;
  bits: number;
  priority: number;
  id: number;
  payload: string;
}

/** One try at sending a message. */
export interface Transmission {
  index: number;
  message: SentMessage;
  /** From 1. It is 0 if the message was given up without using the medium again. */
  attempt: number;
  start: number;
  /** NaN while it lasts. */
  stop: number;
}

/** What became of one transmission at one addressee. */
export interface Outcome {
  time: number;
  node: number;
  fate: Fate;
  /** 0 for none. */
  culprit: number;
  /** The level in dBm, a ping's distance, or NaN. */
  measure: number;
  /** False if another transmission follows. */
  isFinal: boolean;
}

/** All that one node has sent. Copies are counted: a broadcast is one message, and a copy for each other node. */
export class NodeTraffic {
  messages = 0;
  copies = 0;
  /** Transmissions after a message's first. */
  retries = 0;
  received = 0;
  /** From sending to delivery, of each delivered copy. Its owners are transmissions. */
  readonly delay = new Sample();
  readonly lost = new Map<string, number>();
  /** Its transmissions in order, and when each began. */
  readonly transmissions = new Column();
  readonly starts = new Column();
  readonly backoffStarts = new Column();
  readonly backoffEnds = new Column();
  /** When a transmission of its was lost: at its one addressee, or at any that it reached. */
  readonly failures = new Column();

  get lostInAll(): number {
    return [...this.lost.values()].reduce((sum, count) => sum + count, 0);
  }

  get pending(): number {
    return this.copies - this.delay.count - this.lostInAll;
  }
}

const NONE = -1;

/** The messages, transmissions and outcomes of one network, put together from its `frames` series. It holds row numbers, not objects. */
export class FrameTable {
  /** By node, from 1. */
  readonly nodes: NodeTraffic[];
  /** When each transmission began. */
  readonly starts = new Column();
  private readonly transmissionsByRow = new Column();
  private readonly sentRows = new Column();
  private readonly latestOfMessage = new Column();
  private readonly messageOf = new Column();
  private readonly earlierOfMessage = new Column();
  private readonly attempts = new Column();
  private readonly stops = new Column();
  private readonly latestOutcome = new Column();
  /** For each outcome: its row, and the one before it of the same transmission. */
  private readonly outcomeRows = new Column();
  private readonly earlierOutcome = new Column();
  /** The longest time from a transmission's start to its stop or an outcome. */
  longestLife = 0;
  private rowsRead = 0;

  constructor(
    readonly series: Series,
    readonly network: NetworkInfo,
  ) {
    this.nodes = Array.from({ length: network.members.length + 1 }, () => new NodeTraffic());
  }

  get messageCount(): number {
    return this.sentRows.length;
  }

  /** Takes in the rows that have come since the last call. */
  catchUp(): this {
    for (; this.rowsRead < this.series.length; this.rowsRead++) {
      this.take(this.rowsRead);
      const message = this.series.columns[1].at(this.rowsRead);
      this.transmissionsByRow.push(message < 0 ? NONE : this.latestOfMessage.at(message));
    }
    return this;
  }

  eventAt(row: number): FrameEvent {
    return this.series.columns[0].at(row) as FrameEvent;
  }

  transmissionOfRow(row: number): number {
    return this.transmissionsByRow.at(row);
  }

  message(number: number): SentMessage {
    const row = this.sentRows.at(number);
    const [sender, receiver, bits, priority, id] = this.valuesAt(row);
    const payload = String(this.series.texts.get(row) ?? "");
    return { number, time: this.series.times.at(row), sender, receiver, bits, priority, id, payload };
  }

  transmission(index: number): Transmission {
    const message = this.message(this.messageOf.at(index));
    return {
      index,
      message,
      attempt: this.attempts.at(index),
      start: this.starts.at(index),
      stop: this.stops.at(index),
    };
  }

  transmissionsOf(message: number): Transmission[] {
    const found: Transmission[] = [];
    for (let index = this.latestOfMessage.at(message); index !== NONE; index = this.earlierOfMessage.at(index))
      found.push(this.transmission(index));
    return found.reverse();
  }

  outcomesOf(transmission: number): Outcome[] {
    const found: Outcome[] = [];
    let unreached: Outcome[] | undefined;
    for (let index = this.latestOutcome.at(transmission); index !== NONE; index = this.earlierOutcome.at(index)) {
      const row = this.outcomeRows.at(index);
      if (this.eventAt(row) === FrameEvent.Unreached) unreached = this.unreachedAt(row);
      else found.push(this.outcomeAt(row));
    }
    found.reverse();
    if (!unreached) return found;
    // As if each had a row: the failures by node, and then the deliveries.
    const failures = [...unreached, ...found.filter(({ fate }) => fate !== "delivered")].sort(
      (a, b) => a.node - b.node,
    );
    return [...failures, ...found.filter(({ fate }) => fate === "delivered")];
  }

  addresseesOf({ sender, receiver }: SentMessage): number[] {
    return receiver === BROADCAST
      ? this.network.members.map((_, index) => index + 1).filter((node) => node !== sender)
      : [receiver];
  }

  /** Whether a radio gave a unicast up because its last retry failed too. */
  usedUpRetries({ message, attempt }: Transmission, { isFinal, fate }: Outcome): boolean {
    return (
      this.network.kind === "wireless" &&
      message.receiver !== BROADCAST &&
      attempt > 1 &&
      isFinal &&
      fate !== "delivered"
    );
  }

  private valuesAt(row: number): number[] {
    const { columns } = this.series;
    return [columns[2].at(row), columns[3].at(row), columns[4].at(row), columns[5].at(row), columns[6].at(row)];
  }

  outcomeAt(row: number): Outcome {
    const [node, fate, culprit, measure, isFinal] = this.valuesAt(row);
    return { time: this.series.times.at(row), node, fate: FATES[fate], culprit, measure, isFinal: isFinal === 1 };
  }

  private unreachedAt(row: number): Outcome[] {
    const [time, earlier] = [this.series.times.at(row), this.series.columns[3].at(row)];
    return this.outcomesOf(this.latestOfMessage.at(earlier))
      .filter(({ fate }) => fate === "too weak")
      .map((outcome) => ({ ...outcome, time }));
  }

  private take(row: number): void {
    const { times, columns } = this.series;
    const time = times.at(row);
    const message = columns[1].at(row);
    const first = columns[2].at(row);
    switch (this.eventAt(row)) {
      case FrameEvent.Sent:
        this.sentRows.push(row);
        this.latestOfMessage.push(NONE);
        this.nodes[first].messages++;
        this.nodes[first].copies += columns[3].at(row) === BROADCAST ? this.network.members.length - 1 : 1;
        return;
      case FrameEvent.Start:
        return this.begin(message, time, first === 1);
      case FrameEvent.Stop:
        this.stops.set(this.latestOfMessage.at(message), time);
        return this.noteLife(message, time);
      case FrameEvent.Outcome:
        this.settle(message, row);
        return this.noteLife(message, time);
      case FrameEvent.Unreached: {
        const { lost } = this.nodes[columns[2].at(this.sentRows.at(message))];
        lost.set("too weak", (lost.get("too weak") ?? 0) + first);
        return this.linkOutcome(this.latestOfMessage.at(message), row);
      }
      case FrameEvent.Pause:
      case FrameEvent.Resume:
        return;
      case FrameEvent.Backoff:
        this.endBackoff(this.nodes[first], time);
        this.nodes[first].backoffStarts.push(time);
        return this.nodes[first].backoffEnds.push(columns[3].at(row));
    }
  }

  private noteLife(message: number, time: number): void {
    this.longestLife = Math.max(this.longestLife, time - this.starts.at(this.latestOfMessage.at(message)));
  }

  private endBackoff({ backoffEnds }: NodeTraffic, time: number): void {
    const last = backoffEnds.length - 1;
    if (last >= 0 && backoffEnds.at(last) > time) backoffEnds.set(last, time);
  }

  private begin(message: number, time: number, isAired: boolean): void {
    const index = this.starts.length;
    const earlier = this.latestOfMessage.at(message);
    const node = this.nodes[this.series.columns[2].at(this.sentRows.at(message))];
    this.starts.push(time);
    this.stops.push(NaN);
    this.messageOf.push(message);
    this.earlierOfMessage.push(earlier);
    this.attempts.push(isAired ? 1 + (earlier === NONE ? 0 : this.attempts.at(earlier)) : 0);
    this.latestOutcome.push(NONE);
    this.latestOfMessage.set(message, index);
    node.transmissions.push(index);
    node.starts.push(time);
    node.retries += Number(isAired && earlier !== NONE);
    this.endBackoff(node, time);
  }

  private linkOutcome(transmission: number, row: number): void {
    this.earlierOutcome.push(this.latestOutcome.at(transmission));
    this.latestOutcome.set(transmission, this.outcomeRows.length);
    this.outcomeRows.push(row);
  }

  private settle(number: number, row: number): void {
    const { times, columns } = this.series;
    const index = this.latestOfMessage.at(number);
    const sent = this.sentRows.at(number);
    this.linkOutcome(index, row);
    const sender = this.nodes[columns[2].at(sent)];
    // Most frames are delivered, and for those no object is made: a fast run brings a million a second.
    if (FATES[columns[3].at(row)] !== "delivered")
      return this.noteLoss(sender, this.transmission(index), this.outcomeAt(row));
    sender.delay.add(index, between(times.at(sent), times.at(row)));
    this.nodes[columns[2].at(row)].received++;
  }

  private noteLoss({ lost, failures }: NodeTraffic, transmission: Transmission, outcome: Outcome): void {
    const { message } = transmission;
    const isMarked = failures.length > 0 && failures.at(failures.length - 1) === outcome.time;
    if (isMishap(message, outcome.fate) && !isMarked) failures.push(outcome.time);
    const reason = this.usedUpRetries(transmission, outcome) ? `retries used up (${outcome.fate})` : outcome.fate;
    if (outcome.isFinal) lost.set(reason, (lost.get(reason) ?? 0) + 1);
  }
}

const tables = new WeakMap<Series, FrameTable>();

/** The table of a `frames` series, up to date. */
export function framesOf(series: Series): FrameTable | undefined {
  const { network } = series.info;
  if (network && !tables.has(series)) tables.set(series, new FrameTable(series, network));
  return tables.get(series)?.catchUp();
}

export function frameTablesOf(record: RunRecord): FrameTable[] {
  return record.ofKind("frames").flatMap((series) => framesOf(series) ?? []);
}
