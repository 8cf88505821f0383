import type { Ticks } from "../devs/time";
import type { Message, NetworkView } from "../ports/messages";
import type { ScheduleState } from "../ports/records";
import type { Frame } from "./frame";

/** A protocol: who may send when, and what comes of it. It reports to its `Traffic`, which does the rest. */
export interface Medium {
  /** Takes a frame whose predelay is over. */
  enqueue(frame: Frame): void;
  /** Ends the frames that are complete, and then starts new ones. Called once in each round in which anything is due. */
  step(now: Ticks): void;
  /** When it next needs a step. The present time means the next round. */
  readonly nextTime: Ticks;
  stateOf(node: number): ScheduleState;
  /** The node's frames that have not begun. */
  unsent(node: number): Frame[];
  /** Removes those. */
  discard(node: number): void;
  /** All the frames that it holds, each once for every place where it waits or travels. */
  frames(): Frame[];

  /** Whether a message waits for those sent before it, even if its predelay is shorter. */
  readonly keepsOrder?: boolean;
  /** Whether it can deliver a frame's data more than once. */
  readonly repeats?: boolean;
  /** Whether it draws the random losses itself. Otherwise each copy is drawn for at its delivery. */
  readonly drawsLosses?: boolean;
  objectionTo?: NetworkView["objectionTo"];
  receiverOf?(message: Message): number;
  /** Why the frame will never get through, as a clause, if that is so. */
  whyStuck?(frame: Frame): string | undefined;
  setTransmitPower?(node: number, dBm: number): void;
  /** The nodes whose draw of power has changed since the last call, with their watts. */
  takePowerChanges?(): [node: number, watts: number][];
}
