import { ACTIVE_ROUTE_TIMEOUT } from "./constants";

export class Route {
  nextHop = 0;
  hops = 0;
  /** The destination's sequence number. */
  sequence = 0;
  expiry = -Infinity;
  isValid = false;
  /** The neighbours that send through it. */
  readonly precursors = new Set<number>();

  constructor(readonly destination: number) {}
}

/**
 * One node's routes. They never form a loop, because each hop leads to a higher sequence number, or to the same and fewer
 * hops. For that to last, a route must never get worse under one number: so whatever makes it invalid raises its number.
 */
export class RouteTable {
  /** In the order in which they became known. */
  private readonly routes: Route[] = [];
  private readonly byDestination = new Map<number, Route>();
  /** It is asked for after every frame, so it is kept until the route that has it changes. */
  private earliest: number | undefined = Infinity;

  /** `onChange` is called when a route becomes valid or invalid, or gets another next hop. */
  constructor(private readonly onChange: (route: Route) => void) {}

  valid(destination: number): Route | undefined {
    const route = this.byDestination.get(destination);
    return route?.isValid ? route : undefined;
  }

  /** The destination's last known sequence number, or 0. */
  sequenceOf(destination: number): number {
    return this.byDestination.get(destination)?.sequence ?? 0;
  }

  offer(destination: number, nextHop: number, hops: number, sequence: number, expiry: number): void {
    const route = this.byDestination.get(destination) ?? this.add(destination);
    if (sequence < route.sequence) return;
    const isSameWay = route.isValid && route.nextHop === nextHop;
    const isBetter = sequence > route.sequence || !route.isValid || hops < route.hops;
    if (isBetter || isSameWay) this.keepUntil(route, expiry);
    if (!isBetter) return;
    route.nextHop = nextHop;
    route.hops = hops;
    route.sequence = sequence;
    route.isValid = true;
    if (!isSameWay) this.onChange(route);
  }

  keepAlive(destination: number, now: number): void {
    const route = this.valid(destination);
    if (route) this.keepUntil(route, now + ACTIVE_ROUTE_TIMEOUT);
  }

  invalidate(route: Route, reportedSequence = 0): void {
    if (route.expiry === this.earliest) this.earliest = undefined;
    route.isValid = false;
    route.sequence = Math.max(route.sequence + 1, reportedSequence);
    this.onChange(route);
  }

  through(neighbour: number): Route[] {
    return this.routes.filter((route) => route.isValid && route.nextHop === neighbour);
  }

  expire(now: number): void {
    for (const route of this.routes) if (route.isValid && route.expiry <= now) this.invalidate(route);
  }

  /** `Infinity` if no route is valid. */
  earliestExpiry(): number {
    if (this.earliest !== undefined) return this.earliest;
    const { routes } = this;
    let earliest = Infinity;
    for (let index = 0; index < routes.length; index++)
      if (routes[index].isValid && routes[index].expiry < earliest) earliest = routes[index].expiry;
    return (this.earliest = earliest);
  }

  private add(destination: number): Route {
    const route = new Route(destination);
    this.routes.push(route);
    this.byDestination.set(destination, route);
    return route;
  }

  /** For a route that is valid or about to be. A valid one's expiry is never brought forward. */
  private keepUntil(route: Route, expiry: number): void {
    if (route.isValid && expiry <= route.expiry) return;
    if (route.isValid && route.expiry === this.earliest) this.earliest = undefined;
    else if (this.earliest !== undefined && expiry < this.earliest) this.earliest = expiry;
    route.expiry = expiry;
  }
}
