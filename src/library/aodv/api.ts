import type { ReceivedMessage } from "../../sim/kernel/api";
import type { UserValue } from "../../sim/ports/api";

/** The functions are called in AODV's own tasks. They take no time, and must not block. */
export interface AodvOptions {
  /** This kernel's node number on the network. */
  node: number;
  /** The network's number. Only a kernel that is on several needs it. */
  network?: number;
  /** Whether the node carries the traffic of others, at first. True unless given. */
  relays?: boolean;
  /** The destinations whose next hop is drawn in the World view. */
  showRoutesTo?: readonly number[];
  /** The dBm that a hello says it was sent with. It does not set the radio's power. */
  transmitPower?: () => number;
  /** Called in the receive task with each frame that is not AODV's, which are those with a field `aodv`. */
  onFrame?(message: ReceivedMessage): void;
  /** Called for each hello heard. The loss is the power that it states less its `signalPower`, if it states one. */
  onHello?(neighbour: number, lossDb: number | undefined): void;
  /** Called when a neighbour has been dropped, after more than 2.1 s of silence. */
  onLinkBreak?(neighbour: number): void;
  /** Called just before this node broadcasts a route request of its own. */
  onRequest?(destination: number): void;
  /** Called each second in the hello task, after the link breaks and before the hello is sent. */
  onHelloPeriod?(): void;
}

/** A message that has reached its destination. */
export interface AodvDelivery<Payload = UserValue> {
  /** The node that sent it. */
  origin: number;
  payload: Payload;
  /** How many links it has crossed: 1 from a neighbour. */
  hops: number;
}

/** A valid route. */
export interface AodvRoute {
  /** The neighbour that data is handed to. */
  nextHop: number;
  /** How many links away the destination is. */
  hops: number;
}

/** One kernel's AODV. */
export interface Aodv {
  /**
   * Sends a payload of this many bits to another node, as soon as there is a route. It never blocks, and returns false if
   * the send box is full. The payload is copied only when it goes on the air, so do not change it after the call.
   */
  send(destination: number, payload: UserValue, bits: number): boolean;
  /** Takes the oldest message for this node, and blocks while there is none. Write `yield* node.receive()`. */
  receive<Payload = UserValue>(): Generator<number, AodvDelivery<Payload>, void>;
  /** Takes the oldest message for this node, or returns `undefined` if there is none. */
  tryReceive<Payload = UserValue>(): AodvDelivery<Payload> | undefined;
  /** While this is false, the node is only ever the end of a route. */
  relays: boolean;
  /** The nodes that have been heard and not dropped since, in ascending order. */
  neighbours(): number[];
  /** The valid route to a destination, if there is one. Asking starts no discovery. */
  routeTo(destination: number): AodvRoute | undefined;
}
