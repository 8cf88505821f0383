import { formatNumber } from "../../text/quantities";
import type { NetworkInfo } from "../../sim/ports/records";
import type { FrameTable, Outcome, Transmission } from "./frame-table";

function dBmText(level: number): string {
  return `${formatNumber(level, 4).replace("-", "−")} dBm`;
}

function causeOf({ kind, limit = NaN }: NetworkInfo, { fate, culprit, measure, node }: Outcome): string {
  switch (fate) {
    case "delivered":
      if (kind === "ultrasound") return `heard ${formatNumber(measure, 4)} m away`;
      return kind === "wireless" ? `delivered at ${dBmText(measure)}` : "delivered";
    case "collision":
      return `collided with node ${culprit}`;
    case "lost arbitration":
      return `lost the arbitration to node ${culprit}`;
    case "receiver sending":
      return `node ${node} was sending itself`;
    case "too weak":
      return `${measure === -Infinity ? "no signal" : dBmText(measure)}, below the ${dBmText(limit)} threshold`;
    case "out of reach":
      return `${formatNumber(measure, 4)} m away, beyond the reach of ${formatNumber(limit, 4)} m`;
    case "not decoded":
      return `too many bit errors at ${dBmText(measure)}, ${culprit ? `with interference from node ${culprit}` : "near the noise"}`;
    case "random loss":
      return "lost at random";
    case "channel busy":
      return "the channel was busy five times in a row";
    case "switch full":
      return culprit ? `the switch of node ${culprit} was full` : "the switch was full";
    case "discarded":
      return "discarded by its sender";
  }
}

/** An outcome in words: "collided with node 4". */
export function reasonFor(frames: FrameTable, transmission: Transmission, outcome: Outcome): string {
  const cause = causeOf(frames.network, outcome);
  return frames.usedUpRetries(transmission, outcome) ? `${cause}; retries used up` : cause;
}
