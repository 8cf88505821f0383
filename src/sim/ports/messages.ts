import type { CauseId } from "../devs/outbox";
import type { Seconds } from "../devs/time";

// What passes between a network and its stations: kernels, and `send` and `receive` blocks. Nodes count from 1.

export const BROADCAST = 0;

export interface Message {
  readonly kind: "message";
  readonly sender: number;
  readonly receiver: number;
  /** The network's own copy. */
  readonly data: unknown;
  readonly bits: number;
  readonly priority: number;
  readonly id: number;
  /** By the sender's clock. */
  readonly timestamp: Seconds;
  readonly predelay: Seconds;
  /** For FlexRay. */
  readonly isStatic: boolean;
  readonly wantsOutcome: boolean;
}

/** From a station to its network. */
export type Request =
  | Message
  | { readonly kind: "discard"; readonly sender: number }
  | { readonly kind: "postdelay" | "transmitpower"; readonly sender: number; readonly value: number };

/** What became of one transmission at one addressee. The record holds the index. */
export const FATES = [
  "delivered",
  "collision",
  "lost arbitration",
  "receiver sending",
  "too weak",
  "out of reach",
  "not decoded",
  "random loss",
  "channel busy",
  "switch full",
  "discarded",
] as const;
export type Fate = (typeof FATES)[number];

/** That a far node does not hear a broadcast is no mishap. */
export function isMishap({ receiver }: Pick<Message, "receiver">, fate: Fate): boolean {
  return fate !== "delivered" && (receiver !== BROADCAST || (fate !== "too weak" && fate !== "out of reach"));
}

/** From a network to a station. */
export type Notice =
  | { readonly kind: "delivery"; readonly message: Message; readonly data: unknown; readonly signalPower: number }
  | { readonly kind: "ping" }
  | {
      readonly kind: "outcome";
      readonly message: Message;
      readonly receivers: number[];
      /** Of the last copy that was lost. */
      readonly loss: Fate | undefined;
      readonly attempts: number;
    };

export interface Caused<Value> {
  readonly value: Value;
  readonly cause: CauseId;
}

/** What a station may ask its network within a transition. Neither question changes anything. */
export interface NetworkView {
  /** Why the network cannot take this message, if it cannot. */
  objectionTo(message: Message): { cause: string; cure: string } | undefined;
  /** How many messages a `discard` would remove. */
  countUnsent(node: number): number;
}

export type NetworkKind = "wired" | "wireless" | "ultrasound";

/** A station's place on one network. The station's atomic model has an input and an output for each, after the block's own. */
export interface NetworkLink {
  readonly number: number;
  readonly node: number;
  readonly kind: NetworkKind;
  /** Not before the run has started. */
  view(): NetworkView;
}

export function linkNames(links: readonly NetworkLink[]): string[] {
  return links.map(({ number }) => `network ${number}`);
}
