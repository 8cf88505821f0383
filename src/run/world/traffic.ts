import { BROADCAST, type FrameTable } from "../frames/frame-table";
import type { Channel, Thing } from "./layout";

/** A frame or a ping on its way. */
export interface Flight {
  kind: "packet" | "broadcast" | "ping";
  channel: Channel;
  from: Thing;
  /** A packet's addressee. */
  to: Thing | undefined;
  /** From 0 to 1. */
  progress: number;
  isLost: boolean;
}

/** So that a picture of a saturated network at a high speed still takes little time. */
const MOST_READ = 3000;

/**
 * A frame is too brief to see, so each is stretched to at least `linger` seconds. Time is cut into slots of that length,
 * and of the frames in one slot that would look alike only the first is shown. It all depends on the time alone, so the
 * picture is the same from either direction.
 */
export function flightsAt(frames: FrameTable, channel: Channel, time: number, linger: number): Flight[] {
  const isSound = channel.kind === "ultrasound";
  const travel = isSound ? (channel.reach ?? 0) / Number(channel.part.params.speedOfSound) : 0;
  const shortest = Math.max(linger, Number.isFinite(travel) ? travel : 0);
  const longest = Math.max(shortest, frames.longestLife);
  const slotOf = (start: number) => Math.floor(start / linger);
  const last = frames.starts.lastAtOrBelow(time);
  const first = frames.starts.lastAtOrBelow((slotOf(time - longest) - 1e-6) * linger) + 1;
  const seen = new Set<string>();
  const flights: Flight[] = [];
  for (let index = Math.max(first, last - MOST_READ); index <= last; index++) {
    const { message, attempt, start, stop } = frames.transmission(index);
    const kind = isSound ? "ping" : message.receiver === BROADCAST ? "broadcast" : "packet";
    const failure = kind === "packet" ? frames.outcomesOf(index).find(({ fate }) => fate !== "delivered") : undefined;
    const look = `${slotOf(start)} ${message.sender} ${message.receiver} ${failure !== undefined}`;
    if (attempt === 0 || seen.has(look)) continue;
    seen.add(look);
    const progress = (time - start) / Math.max(shortest, stop - start || 0);
    const [from, to] = [message.sender, message.receiver].map((node) => channel.things.get(node));
    if (progress >= 1 || !from || (kind === "packet" && !to)) continue;
    flights.push({ kind, channel, from, to, progress, isLost: failure !== undefined });
  }
  return flights;
}
