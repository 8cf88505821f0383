import { ACTIVE_ROUTE_TIMEOUT } from "./constants";

export class Route {
  nextHop = 0;
  hops = 0;
  /** The destination's sequence number. */
  sequence = 0;
  isValid = false;
  /** The neighbours that send through it. */
  readonly precursors = new Set<number>();

  constructor(
    readonly destination: number,
    /** Its place in the table. */
    readonly index: number,
  ) {}
}

/**
 * One node's routes. They never form a loop, because each hop leads to a higher sequence number, or to the same and fewer
 * hops. For that to last, a route must never get worse under one number: so whatever makes it invalid raises its number.
 */
export class RouteTable {
  /** In the order in which they became known. */
  private readonly routes: Route[] = [];
  private readonly byDestination = new Map<number, Route>();
  /** Of each route, or `Infinity` while it is invalid. They stand apart, since every frame asks for the earliest. */
  private readonly expiries: number[] = [];

  /** `onChange` is called when a route becomes valid or invalid, or gets another next hop. */
  constructor(private readonly onChange: (route: Route) => void) {}

  valid(destination: number): Route | undefined {
    const route = this.byDestination.get(destination);
    return route?.isValid ? route : undefined;
  }

  expiryOf({ index }: Route): number {
    return this.expiries[index];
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
    this.expiries[route.index] = Infinity;
    route.isValid = false;
    route.sequence = Math.max(route.sequence + 1, reportedSequence);
    this.onChange(route);
  }

  through(neighbour: number): Route[] {
    return this.routes.filter((route) => route.isValid && route.nextHop === neighbour);
  }

  expire(now: number): void {
    for (const route of this.routes) if (this.expiryOf(route) <= now) this.invalidate(route);
  }

  /** `Infinity` if no route is valid. */
  earliestExpiry(): number {
    const { expiries } = this;
    let earliest = Infinity;
    for (let index = 0; index < expiries.length; index++) if (expiries[index] < earliest) earliest = expiries[index];
    return earliest;
  }

  private add(destination: number): Route {
    const route = new Route(destination, this.routes.length);
    this.routes.push(route);
    this.expiries.push(Infinity);
    this.byDestination.set(destination, route);
    return route;
  }

  /** For a route that is valid or about to be. A valid one's expiry is never brought forward. */
  private keepUntil({ isValid, index }: Route, expiry: number): void {
    if (!isValid || expiry > this.expiries[index]) this.expiries[index] = expiry;
  }
}
