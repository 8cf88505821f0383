import type { CauseId, Outbox } from "../devs/outbox";
import type { Seconds } from "../devs/time";
import { emptyOut, Fifo } from "../ports/fifo";
import type { Caused, NetworkLink, Notice, Request } from "../ports/messages";
import { snapshot } from "../ports/snapshot";
import type { Activity } from "./activity";
import type { Outcome, ReceivedMessage } from "./api";
import type { Scheduler } from "./scheduler";

/** What waits for the code to take it, and who is invoked when more comes. */
export class Tray<Item> {
  readonly items = new Fifo<Caused<Item>>();
  handler: Activity | undefined = undefined;

  constructor(
    /** What `getInvoker` says. */
    readonly source: string,
  ) {}
}

/** A kernel's end of one network. */
export class NetworkInterface {
  predelay: Seconds = 0;
  usesStaticSegment = false;
  readonly messages: Tray<ReceivedMessage>;
  readonly outcomes: Tray<Outcome>;
  /** For the network, and from it. */
  readonly requests: Caused<Request>[] = [];
  readonly notices: Caused<Notice>[] = [];

  constructor(readonly link: NetworkLink) {
    this.messages = new Tray(`network:${link.number}`);
    this.outcomes = new Tray(`outcome:${link.number}`);
  }

  /** What a discard would remove, in the network or on the way there. */
  countUnsent(): number {
    let count = this.link.view().countUnsent(this.link.node);
    for (const { value } of this.requests)
      count = value.kind === "discard" ? 0 : count + Number(value.kind === "message");
    return count;
  }

  /** Files what the network has told, and returns the tray that it concerns. */
  file({ value: notice, cause }: Caused<Notice>): Tray<unknown> {
    if (notice.kind === "ping") return this.messages;
    const { sender, receiver, timestamp } = notice.message;
    if (notice.kind === "delivery") {
      this.messages.items.push({
        value: { data: notice.data, sender, timestamp, signalPower: notice.signalPower },
        cause,
      });
      return this.messages;
    }
    const { message, receivers, loss: reason, attempts } = notice;
    const value = {
      data: message.data,
      receiver,
      timestamp,
      delivered: receivers.length > 0,
      receivers,
      reason,
      attempts,
    };
    this.outcomes.items.push({ value, cause });
    return this.outcomes;
  }
}

/** A kernel's ends of all its networks, in the order of its `networks`. */
export class NetworkInterfaces {
  readonly all: readonly NetworkInterface[];
  hasRequests = false;

  constructor(
    private readonly scheduler: Scheduler,
    links: readonly NetworkLink[],
  ) {
    this.all = links.map((link) => new NetworkInterface(link));
  }

  request(end: NetworkInterface, value: Request, cause: CauseId): void {
    end.requests.push({ value, cause });
    this.hasRequests = true;
  }

  emitRequests(outbox: Outbox, firstPort: number): void {
    for (let index = 0; index < this.all.length; index++) {
      const { requests } = this.all[index];
      for (let at = 0; at < requests.length; at++)
        outbox.emit(firstPort + index, requests[at].value, requests[at].cause);
      emptyOut(requests);
    }
    this.hasRequests = false;
  }

  /** One interrupt for each message, ping and outcome that has come. */
  judge(): void {
    for (let index = 0; index < this.all.length; index++) {
      const end = this.all[index];
      const { notices } = end;
      for (let at = 0; at < notices.length; at++) {
        const notice = notices[at];
        const { handler, source } = end.file(notice);
        if (handler) this.scheduler.jobs.arrive(handler, notice.cause, source);
      }
      emptyOut(notices);
    }
  }

  inspect(): Record<string, unknown> {
    const contents = ({ items }: Tray<unknown>) => items.toArray().map(({ value }) => snapshot(value));
    const entries = this.all.map(
      ({ link, messages, outcomes }) =>
        [
          `network ${link.number}`,
          { node: link.node, messages: contents(messages), outcomes: contents(outcomes) },
        ] as const,
    );
    return Object.fromEntries(entries);
  }
}
