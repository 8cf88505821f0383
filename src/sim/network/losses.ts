import { counted } from "../../text/wording";
import type { Remark } from "../devs/model";
import type { Ticks } from "../devs/time";
import { BROADCAST } from "../ports/messages";
import type { Failure, Frame } from "./frame";

interface Tally {
  messages: number;
  lastMessage: number;
  since: Ticks;
  /** For each way of failing: how much it explains, and the latest case. */
  ways: Map<Failure["fate"], { weight: number; failure: Failure }>;
}

const MOST_REMARKS = 10;
const DISTANT = new Set(["too weak", "out of reach"]);

/** Distance explains a lost broadcast only if nothing else does, but it dooms a unicast whatever else happens. */
function weightOf({ fate }: Failure, receiver: number): number {
  return !DISTANT.has(fate) ? 1 : receiver === BROADCAST ? 1e-12 : 1e3;
}

function explain(
  { fate, culprit, isInStep, isToItself }: Failure,
  nameOf: (node: number) => string,
): [cause: string, cure: string] {
  const other = culprit ? nameOf(culprit) : "another node";
  const inStep =
    "Give the nodes different start times or a random delay. (On 802.15.4, a minBackoffExponent of 3 is one.)";
  switch (fate) {
    case "collision":
    case "not decoded":
      if (isInStep) return [`it starts in step with ${other}, so their frames collide`, inStep];
      if (culprit)
        return [
          `the frames of ${other}, which it cannot hear, overlap its own`,
          "Let the two hear each other, or send at different times.",
        ];
      return ["its frames are too near the noise to be decoded", "Raise its transmit power, or move the nodes closer."];
    case "receiver sending":
      if (isToItself)
        return ["it sends to itself, and a radio cannot receive while it sends", "Name another receiver."];
      return [`the receiver is sending at the same time${isInStep ? ", in step with it" : ""}`, inStep];
    case "too weak":
      return ["its signal arrives below the receiver threshold", "Raise its transmit power, or move the nodes closer."];
    case "out of reach":
      return ["no other node is within reach", "Raise the reach, or move the nodes closer."];
    case "channel busy":
      return ["it finds the channel busy five times in a row", "Send less, or raise minBackoffExponent."];
    case "switch full":
      return ["the switch has no room for them", "Raise switchMemory, or send less."];
    default:
      return ["they are lost at random", "Lower lossProbability."];
  }
}

/** Finds the nodes that have lost every frame, and why. It works whether or not frames are recorded. */
export class Losses {
  private readonly heard: boolean[] = [];
  private readonly tallies = new Map<number, Tally>();

  noteDelivery({ sender }: Frame): void {
    this.heard[sender] = true;
  }

  noteFailure({ sender, number, receiver }: Frame, failure: Failure, isFinal: boolean, now: Ticks): void {
    if (this.heard[sender] || failure.fate === "discarded") return;
    const tally: Tally = this.tallies.get(sender) ?? { messages: 0, lastMessage: -1, since: now, ways: new Map() };
    this.tallies.set(sender, tally);
    if (isFinal && number > tally.lastMessage) [tally.messages, tally.lastMessage] = [tally.messages + 1, number];
    const { ways } = tally;
    ways.set(failure.fate, { weight: (ways.get(failure.fate)?.weight ?? 0) + weightOf(failure, receiver), failure });
  }

  remarks(nameOf: (node: number) => string): Remark[] {
    const unheard = [...this.tallies]
      .filter(([node, { messages }]) => messages > 0 && !this.heard[node])
      .sort(([a], [b]) => a - b);
    const remarks = unheard.slice(0, MOST_REMARKS).map(([node, { messages, since, ways }]) => {
      const [{ failure }] = [...ways.values()].sort((a, b) => b.weight - a.weight);
      const [why, cure] = explain(failure, nameOf);
      return {
        time: since,
        cause: `Every frame of ${nameOf(node)} was lost (${counted(messages, "message")}): ${why}.`,
        cure,
      };
    });
    const rest = unheard.slice(MOST_REMARKS);
    if (rest.length === 0) return remarks;
    const cause = `Every frame was lost at ${counted(rest.length, "further node")} too.`;
    return [...remarks, { time: rest[0][1].since, cause, cure: "The nodes' statistics say why." }];
  }
}
