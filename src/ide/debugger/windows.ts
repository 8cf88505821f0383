import { endOf, joined } from "../../run/debug/positions";
import type { TraceWindow } from "../../run/debug/trace";
import { useRun } from "../run/store";
import { ReplayLink } from "./replay-link";

/** Transitions. A replay that starts far back takes long, so it brings more with it. */
const [LEAST_BEFORE, MOST_BEFORE, AFTER] = [200, 1500, 300];
const MOST_MESSAGES = 60_000;

/** Gets stretches of the present run by replay, and keeps the latest. */
export class Windows {
  private latest: TraceWindow | undefined;
  private readonly link: ReplayLink | undefined;
  private readonly extensions = new Map<string, Promise<TraceWindow>>();

  constructor() {
    const { model, progress, stopTime } = useRun.getState();
    this.link = model && new ReplayLink(model, { edits: progress?.edits, stopTime });
  }

  cancel(): void {
    this.link?.close();
    this.extensions.clear();
  }

  async holding(target: number): Promise<TraceWindow> {
    const { latest } = this;
    if (latest && target <= endOf(latest) && (target > latest.start.transition || latest.start.transition === 0))
      return latest;
    return (this.latest = await this.request({
      from: Math.max(0, target - reachBefore(target)),
      target,
      to: target + AFTER,
    }));
  }

  /** Undefined if that would take a replay. */
  knownAt(time: number): TraceWindow | undefined {
    const { latest } = this;
    const reachesPast = latest && (latest.isLast || time < (latest.messages.at(-1)?.time ?? 0));
    return reachesPast && time >= latest.start.time ? latest : undefined;
  }

  async at(time: number): Promise<TraceWindow> {
    const { time: reached = 0, transitions = 0 } = useRun.getState().progress ?? {};
    const secondsEach = reached / Math.max(transitions, 1);
    const from = Math.max(0, time - secondsEach * reachBefore(time / secondsEach || 0));
    return (this.latest = this.knownAt(time) ?? (await this.request({ from, time, after: AFTER })));
  }

  /** The window with what comes next to it. Asking twice, as when a step catches up with a prefetch, replays once. */
  extended(window: TraceWindow, direction: 1 | -1): Promise<TraceWindow> {
    const edge = direction > 0 ? endOf(window) : window.start.transition;
    const key = `${edge} ${direction}`;
    const request =
      direction > 0
        ? { from: edge, target: edge + 1, to: edge + AFTER }
        : { from: Math.max(0, edge - reachBefore(edge)), target: edge, to: edge };
    const next = this.extensions.get(key) ?? this.request(request);
    this.extensions.clear();
    this.extensions.set(key, next);
    return next.then((other) => {
      const whole = direction > 0 ? joined(window, other) : joined(other, window);
      return (this.latest = whole && whole.messages.length <= MOST_MESSAGES ? whole : other);
    });
  }

  private request(request: Parameters<ReplayLink["request"]>[0]): Promise<TraceWindow> {
    return this.link?.request(request) ?? Promise.reject(new Error("There is no run to replay."));
  }
}

function reachBefore(transition: number): number {
  return Math.round(Math.min(Math.max(transition / 50, LEAST_BEFORE), MOST_BEFORE));
}
