import type { ObjectState } from "../../run/net/history";
import { formatDuration, formatNumber } from "../../text/quantities";

/** An object's value, or a process's state. */
export function valueText({ kind, value, place }: ObjectState, digits = 6): string {
  if (kind === "process") return place === undefined ? "idle" : "waiting";
  return typeof value === "number" ? formatNumber(value, digits) : String(value);
}

/** What keeps a waiting process from running. */
export function obstacleText({ holdEnd, awaitsCondition, isBarred }: ObjectState): string {
  const hold = holdEnd === Infinity ? "holds for ever" : holdEnd !== undefined && `holds to ${formatDuration(holdEnd)}`;
  const obstacles = [hold, awaitsCondition && "until condition", isBarred && "continue condition"];
  // Nothing does in a net that a fault has stopped in the middle of a turn.
  return obstacles.filter(Boolean).join(", ") || "may run";
}
