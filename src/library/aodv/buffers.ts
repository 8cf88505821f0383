import { random } from "../random";
import { BUFFER_SIZE, DRAIN_INTERVAL, NET_TRAVERSAL_TIME, RETRY_JITTER } from "./constants";
import type { Data } from "./frames";
import type { Router } from "./router";
import type { RouteTable } from "./routes";

interface Buffer {
  readonly waiting: Data[];
  /** The earliest times for the next message, and for the next request. */
  nextData: number;
  nextRequest: number;
}

/** The data that waits at its source, by destination. Unlike in RFC 3561, discovery goes on for as long as any waits. */
export class Buffers {
  private readonly buffers = new Map<number, Buffer>();

  constructor(
    private readonly routes: RouteTable,
    private readonly router: Router,
  ) {}

  add(data: Data): void {
    let buffer = this.buffers.get(data.destination);
    if (!buffer) {
      buffer = { waiting: [], nextData: -Infinity, nextRequest: -Infinity };
      this.buffers.set(data.destination, buffer);
    }
    if (buffer.waiting.push(data) > BUFFER_SIZE) buffer.waiting.shift();
  }

  hasDataFor(destination: number): boolean {
    return Boolean(this.buffers.get(destination)?.waiting.length);
  }

  /** Sends the data and the requests that are due. Returns when more will be, or `Infinity`. */
  serve(now: number): number {
    let next = Infinity;
    for (const [destination, buffer] of this.buffers) {
      const { waiting } = buffer;
      if (waiting.length === 0) continue;
      const route = this.routes.valid(destination);
      if (route) {
        // The discovery is over, so one after a break need not wait.
        buffer.nextRequest = -Infinity;
        if (now >= buffer.nextData) {
          this.router.sendData(waiting[0], route);
          waiting.shift();
          buffer.nextData = now + DRAIN_INTERVAL;
        }
      } else if (now >= buffer.nextRequest) {
        this.router.sendRequest(destination);
        buffer.nextRequest = now + NET_TRAVERSAL_TIME + random.uniform(0, RETRY_JITTER);
      }
      if (waiting.length > 0) next = Math.min(next, route ? buffer.nextData : buffer.nextRequest);
    }
    return next;
  }
}
