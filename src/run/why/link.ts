import { formatMeasured } from "../../text/quantities";
import type { SeriesInfo } from "../record";
import type { Share } from "../tasks/job-story";
import type { CodePlace } from "./cause-table";

/** Where a link is to be seen. */
export interface Whereabouts {
  path: readonly string[];
  /** The block, the job or the message, in words. */
  actor: string;
  /** Its row on the timeline, if it has one. */
  row?: SeriesInfo;
  transmission?: number;
  code?: CodePlace;
}

/** One step of a chain of causes. Each begins where the one before it ended, so their delays add up to the latency. */
export interface Link extends Whereabouts {
  /** An event takes no time. */
  kind: "event" | "waiting" | "running" | "sending";
  text: string;
  detail?: string;
  time: number;
  seconds: number;
}

/** A link before it has its place in a chain. */
export type Step = Omit<Link, "time" | "seconds"> & { until: number };

const MOST_NAMES = 3;

export function namesOf(shares: readonly Share[]): string {
  const rest = shares.length - MOST_NAMES;
  const names = shares.slice(0, MOST_NAMES).map(({ name }) => name);
  return names.join(", ") + (rest > 0 ? ` and ${rest} more` : "");
}

export function sharesOf(shares: readonly Share[]): string {
  return namesOf(shares.map(({ name, seconds }) => ({ name: `${name} for ${formatMeasured(seconds)}`, seconds })));
}
