import type { AodvDelivery, AodvOptions } from "./api";
import { LONGEST_SILENCE, MOST_HOPS, MY_ROUTE_TIMEOUT, PATH_DISCOVERY_TIME } from "./constants";
import {
  BROADCAST,
  type Data,
  type Frame,
  type Hello,
  type Reply,
  type Request,
  type RouteError,
  type Transmit,
} from "./frames";
import { Neighbours } from "./neighbours";
import type { Route, RouteTable } from "./routes";

/** What the protocol needs of the computer that it runs on. */
export interface Host {
  now(): number;
  transmit: Transmit;
  /** Broadcasts another node's request, after a short random delay. */
  repeat(request: Request): void;
  deliver(delivery: AodvDelivery<unknown>): void;
}

/** The rules of the protocol: what one node does with each frame, and when it sends its own. */
export class Router {
  relays: boolean;
  readonly neighbours = new Neighbours();
  private readonly node: number;
  private sequence = 0;
  private requestCount = 0;
  /** By origin: its recent requests, and when each may be forgotten. */
  private readonly seen = new Map<number, { id: number; until: number }[]>();

  constructor(
    private readonly options: AodvOptions,
    private readonly routes: RouteTable,
    private readonly host: Host,
  ) {
    this.node = options.node;
    this.relays = options.relays ?? true;
  }

  handle(frame: Frame, sender: number, levelDbm: number): void {
    switch (frame.aodv) {
      case "hello":
        return this.handleHello(frame, sender, levelDbm);
      case "data":
        return this.handleData(frame, sender);
      case "RREQ":
        return this.handleRequest(frame, sender);
      case "RREP":
        return this.handleReply(frame, sender);
      case "RERR":
        return this.handleError(frame, sender);
    }
  }

  sendHello(): void {
    const powerDbm = this.options.transmitPower?.();
    this.host.transmit(BROADCAST, { aodv: "hello", sequence: this.sequence, powerDbm });
  }

  sendRequest(destination: number): void {
    this.options.onRequest?.(destination);
    this.host.transmit(BROADCAST, {
      aodv: "RREQ",
      origin: this.node,
      originSequence: ++this.sequence,
      id: ++this.requestCount,
      destination,
      sequence: this.routes.sequenceOf(destination),
      hops: 0,
    });
  }

  sendData(data: Data, route: Route): void {
    this.keepEndsAlive(data);
    this.host.transmit(route.nextHop, data);
  }

  dropSilentNeighbours(): void {
    const now = this.host.now();
    for (let silent; (silent = this.neighbours.takeSilent(now, LONGEST_SILENCE));) this.breakLink(silent);
  }

  private breakLink(neighbour: number): void {
    const broken = this.routes.through(neighbour);
    for (const route of broken) this.routes.invalidate(route);
    this.tellPrecursors(broken);
    this.options.onLinkBreak?.(neighbour);
  }

  private handleHello({ sequence, powerDbm }: Hello, sender: number, levelDbm: number): void {
    this.offer(sender, sender, 1, Math.max(sequence, this.routes.sequenceOf(sender)), LONGEST_SILENCE);
    this.options.onHello?.(sender, powerDbm === undefined ? undefined : powerDbm - levelDbm);
  }

  private handleData(data: Data, sender: number): void {
    const { origin, destination, payload } = data;
    const hops = data.hops + 1;
    if (destination === this.node) {
      this.keepEndsAlive(data);
      return this.host.deliver({ origin, payload, hops });
    }
    const route = this.relays ? this.routes.valid(destination) : undefined;
    if (!route) {
      const unreachable = [{ destination, sequence: this.routes.sequenceOf(destination) }];
      return this.host.transmit(sender, { aodv: "RERR", unreachable });
    }
    route.precursors.add(sender);
    if (hops < MOST_HOPS) this.sendData({ ...data, hops }, route);
  }

  private handleRequest(request: Request, sender: number): void {
    const { origin, destination } = request;
    if (origin === this.node || !this.isFirstSight(request)) return;
    const hops = request.hops + 1;
    this.offer(origin, sender, hops, request.originSequence, PATH_DISCOVERY_TIME);
    const reverse = this.routes.valid(origin);

    if (destination === this.node) {
      const sequence = (this.sequence = Math.max(this.sequence, request.sequence));
      const reply: Reply = { aodv: "RREP", origin, destination, sequence, hops: 0, lifetime: MY_ROUTE_TIMEOUT };
      return this.host.transmit(reverse?.nextHop ?? sender, reply);
    }
    if (!this.relays) return;
    const route = this.routes.valid(destination);
    if (reverse && route && route.nextHop !== sender && route.sequence >= request.sequence) this.reply(route, reverse);
    else if (hops < MOST_HOPS) {
      this.host.repeat({ ...request, hops, sequence: Math.max(request.sequence, this.routes.sequenceOf(destination)) });
    }
  }

  private handleReply({ origin, destination, sequence, hops, lifetime }: Reply, sender: number): void {
    if (destination === this.node || hops >= MOST_HOPS) return;
    this.offer(destination, sender, hops + 1, sequence, lifetime);
    if (origin === this.node || !this.relays) return;
    const [route, reverse] = [this.routes.valid(destination), this.routes.valid(origin)];
    if (route && reverse) this.reply(route, reverse);
  }

  private handleError({ unreachable }: RouteError, sender: number): void {
    const broken: Route[] = [];
    for (const { destination, sequence } of unreachable) {
      const route = this.routes.valid(destination);
      if (route?.nextHop !== sender) continue;
      this.routes.invalidate(route, sequence);
      broken.push(route);
    }
    this.tellPrecursors(broken);
  }

  private offer(destination: number, nextHop: number, hops: number, sequence: number, lifetime: number): void {
    this.routes.offer(destination, nextHop, hops, sequence, this.host.now() + lifetime);
  }

  /** Tells the far end of the reverse route about a route that this node holds. */
  private reply(route: Route, reverse: Route): void {
    route.precursors.add(reverse.nextHop);
    reverse.precursors.add(route.nextHop);
    const { destination, sequence, hops } = route;
    const [origin, lifetime] = [reverse.destination, this.routes.expiryOf(route) - this.host.now()];
    this.host.transmit(reverse.nextHop, { aodv: "RREP", origin, destination, sequence, hops, lifetime });
  }

  private tellPrecursors(broken: Route[]): void {
    const unreachable = broken.map(({ destination, sequence }) => ({ destination, sequence }));
    const precursors = new Set(broken.flatMap((route) => [...route.precursors]));
    for (const precursor of precursors) this.host.transmit(precursor, { aodv: "RERR", unreachable });
    for (const route of broken) route.precursors.clear();
  }

  private keepEndsAlive({ origin, destination }: Data): void {
    const now = this.host.now();
    this.routes.keepAlive(origin, now);
    this.routes.keepAlive(destination, now);
  }

  private isFirstSight({ origin, id }: Request): boolean {
    const now = this.host.now();
    const recent = this.seen.get(origin) ?? [];
    if (recent.some((request) => request.id === id && request.until > now)) return false;
    this.seen.set(origin, [...recent.filter(({ until }) => until > now), { id, until: now + PATH_DISCOVERY_TIME }]);
    return true;
  }
}
