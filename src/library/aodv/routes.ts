import { ACTIVE_ROUTE_TIMEOUT } from "./constants";

export interface Offer {
  readonly destination: number;
  nextHop: number;
  hops: number;
  /** The destination's sequence number. */
  sequence: number;
  expiry: number;
}

export interface Route extends Offer {
  isValid: boolean;
  /** The neighbours that send through it. */
  readonly precursors: Set<number>;
}

/**
 * One node's routes. They never form a loop, because each hop leads to a higher sequence number, or to the same and fewer
 * hops. For that to last, a route must never get worse under one number: so whatever makes it invalid raises its number.
 */
export class RouteTable {
  private readonly routes = new Map<number, Route>();

  /** `onChange` is called when a route becomes valid or invalid, or gets another next hop. */
  constructor(private readonly onChange: (route: Route) => void) {}

  valid(destination: number): Route | undefined {
    const route = this.routes.get(destination);
    return route?.isValid ? route : undefined;
  }

  /** The destination's last known sequence number, or 0. */
  sequenceOf(destination: number): number {
    return this.routes.get(destination)?.sequence ?? 0;
  }

  offer(offer: Offer): void {
    const route = this.routes.get(offer.destination);
    if (!route) {
      const added = { ...offer, isValid: true, precursors: new Set<number>() };
      this.routes.set(offer.destination, added);
      return this.onChange(added);
    }
    if (offer.sequence < route.sequence) return;
    const isSameWay = route.isValid && route.nextHop === offer.nextHop;
    const isBetter = offer.sequence > route.sequence || !route.isValid || offer.hops < route.hops;
    if (isBetter || isSameWay) route.expiry = route.isValid ? Math.max(route.expiry, offer.expiry) : offer.expiry;
    if (!isBetter) return;
    route.nextHop = offer.nextHop;
    route.hops = offer.hops;
    route.sequence = offer.sequence;
    route.isValid = true;
    if (!isSameWay) this.onChange(route);
  }

  keepAlive(destination: number, now: number): void {
    const route = this.valid(destination);
    if (route) route.expiry = Math.max(route.expiry, now + ACTIVE_ROUTE_TIMEOUT);
  }

  invalidate(route: Route, reportedSequence = 0): void {
    route.isValid = false;
    route.sequence = Math.max(route.sequence + 1, reportedSequence);
    this.onChange(route);
  }

  through(neighbour: number): Route[] {
    return [...this.routes.values()].filter((route) => route.isValid && route.nextHop === neighbour);
  }

  expire(now: number): void {
    for (const route of this.routes.values()) if (route.isValid && route.expiry <= now) this.invalidate(route);
  }

  /** `Infinity` if no route is valid. */
  earliestExpiry(): number {
    let earliest = Infinity;
    for (const route of this.routes.values()) if (route.isValid && route.expiry < earliest) earliest = route.expiry;
    return earliest;
  }
}
