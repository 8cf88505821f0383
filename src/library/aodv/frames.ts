/** A route request. `hops` is the sender's distance from the origin. */
export interface Request {
  aodv: "RREQ";
  origin: number;
  originSequence: number;
  id: number;
  destination: number;
  /** The last known, or 0. */
  sequence: number;
  hops: number;
}

/** A route reply, on its way to the origin of a request. `hops` is the sender's distance from the destination. */
export interface Reply {
  aodv: "RREP";
  origin: number;
  destination: number;
  sequence: number;
  hops: number;
  lifetime: number;
}

export interface Unreachable {
  destination: number;
  sequence: number;
}

export interface RouteError {
  aodv: "RERR";
  unreachable: Unreachable[];
}

export interface Hello {
  aodv: "hello";
  sequence: number;
  powerDbm: number | undefined;
}

/** `hops` is the number of links that it had crossed before this one. */
export interface Data {
  aodv: "data";
  origin: number;
  destination: number;
  hops: number;
  payload: unknown;
  payloadBits: number;
}

export type Frame = Request | Reply | RouteError | Hello | Data;

export const BROADCAST = 0;

/** Hands a frame to the radio, for a neighbour or for all. */
export type Transmit = (receiver: number, frame: Frame) => void;

export const isFrame = (data: unknown): data is Frame => typeof data === "object" && data !== null && "aodv" in data;

/** Control messages have the lengths of RFC 3561, section 5, where a hello is a reply. */
export function lengthBits(frame: Frame): number {
  switch (frame.aodv) {
    case "RREQ":
      return 192;
    case "RREP":
    case "hello":
      return 160;
    case "RERR":
      return 32 + 64 * frame.unreachable.length;
    case "data":
      return 64 + frame.payloadBits;
  }
}
