// What the motes and the robots agree on.

export const [RADIO, ULTRASOUND] = [1, 2];
export const GATEWAY = 1;
export const VALUE_BITS = 32;

export const Status = { Idle: 0, Searching: 1, Approaching: 2, Relay: 3 };

/** AODV data. A robot's node number follows those of the motes. */
export type Packet =
  { kind: "report"; serial: number } | { kind: "status"; status: number } | { kind: "order"; frontier: number };

/** Sent straight to the neighbours, without AODV. */
export type RangeRequest = { kind: "range request"; power: number };
export type RangeAnswer = { kind: "range"; mote: number; x: number; y: number; distance: number };

/** From a ping's order reaching the transmitter until the ping. */
export const PING_DELAY = 0.02;

export const REPORT_PERIOD = 2;

/** Nodes take turns, so that their reports do not collide. */
export function firstReportOf(node: number): number {
  return 0.5 + 0.15 * (node - 2);
}
