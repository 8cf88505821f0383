import { NEVER, type Seconds, tickBefore, type Ticks, toSeconds, toTicks } from "../../sim/devs/time";
import { hasEnded, type RunOptions } from "../protocol";
import type { Simulation } from "../simulation";
import type { Breakpoint, Goal, Hit } from "./breakpoints";
import { type Lookout, lookoutFor } from "./lookouts";
import type { TraceWindow } from "./trace";
import { Tracer } from "./tracer";

/** Advances a simulation with an eye on breakpoints, a goal and a range to trace. Without any, it costs nothing. */
export class Course {
  hit: Hit | undefined;
  goal: Goal | undefined;
  private lookouts: { breakpoint: Breakpoint; lookout: Lookout }[] = [];
  /** What happens at a time, not in a cycle, has been told up to here. */
  private since: Ticks = -1;
  /** The cycle count and the time up to which nothing of that kind was found. */
  private clear = { transitions: -1, until: 0 };
  private tracer: Tracer | undefined;
  private isTracing = false;

  constructor(
    private readonly simulation: Simulation,
    private readonly options: Pick<RunOptions, "trace" | "engine"> = {},
  ) {}

  breakAt(breakpoints: readonly Breakpoint[]): void {
    const { simulation } = this;
    const { lines } = simulation.context;
    lines?.breakAt(breakpoints.filter((breakpoint) => breakpoint.kind === "line"));
    if (lines) lines.hit = undefined;
    this.lookouts = breakpoints.map((breakpoint) => ({ breakpoint, lookout: lookoutFor(simulation, breakpoint) }));
    this.since = Math.max(this.since, tickBefore(toTicks(simulation.time)));
    this.clear.transitions = -1;
  }

  /** As `Simulation.advance`. At a breakpoint or the goal, it pauses the run. */
  advance(effort: number, until: Seconds): boolean {
    const { simulation, goal } = this;
    if (this.options.trace) return this.advanceTracing(this.options.trace, effort, until);
    if (goal) return this.advanceTo(goal, effort);
    if (this.lookouts.length === 0) return simulation.advance(effort, until);
    for (let spent = 0; spent < effort; spent++) {
      if (this.pausesBeforeCycle(until)) return true;
      const hasArrived = simulation.advance(1, until);
      if (this.pausesAfterCycle() || hasArrived) return true;
    }
    return false;
  }

  /** The traced messages since the last call. */
  drain(): Pick<TraceWindow, "models" | "messages"> | undefined {
    return this.tracer && { models: this.tracer.nodes, messages: this.tracer.messages.splice(0) };
  }

  private advanceTracing([from, to]: readonly [Seconds, Seconds], effort: number, until: Seconds): boolean {
    const { simulation } = this;
    const [first, last] = [toTicks(from), toTicks(to)];
    const isDue = simulation.nextTime >= first && simulation.nextTime <= last;
    if (isDue && !this.tracer && simulation.root) this.tracer = new Tracer(simulation, simulation.root);
    if (this.isTracing && !isDue) simulation.useEngine(this.options.engine ?? "flat");
    this.isTracing = isDue;
    const border = isDue ? to : simulation.nextTime < first ? toSeconds(tickBefore(first)) : Infinity;
    return simulation.advance(effort, Math.min(until, border)) && (until <= border || hasEnded(simulation.status));
  }

  private advanceTo(goal: Goal, effort: number): boolean {
    const { simulation } = this;
    let hasArrived = "time" in goal && simulation.advance(effort, goal.time);
    for (let spent = 0; "transition" in goal && !hasArrived && spent < effort; spent++) {
      hasArrived = simulation.clock.transitions >= goal.transition || simulation.advance(1);
    }
    if (!hasArrived) return false;
    this.goal = undefined;
    if ("time" in goal) this.since = toTicks(goal.time);
    this.breakAt(this.lookouts.map(({ breakpoint }) => breakpoint));
    return this.pause(undefined);
  }

  private pausesBeforeCycle(until: Seconds): boolean {
    const { simulation, clear } = this;
    const { clock, nextTime } = simulation;
    if (nextTime <= clock.now) return false;
    const last = Math.min(nextTime === NEVER ? NEVER : tickBefore(nextTime), toTicks(until), clock.stopTime);
    if (clear.transitions === clock.transitions && clear.until >= last) return false;
    const found = this.lookouts.flatMap(({ breakpoint, lookout }) => {
      const finding = lookout.between?.(this.since, last);
      return finding ? { ...finding, breakpoint } : [];
    });
    if (found.length === 0) {
      this.clear = { transitions: clock.transitions, until: last };
      return false;
    }
    const { time, ...hit } = found.reduce((first, other) => (other.time < first.time ? other : first));
    simulation.advance(Infinity, toSeconds(time));
    this.since = time;
    return this.pause(hit);
  }

  private pausesAfterCycle(): boolean {
    let hit: Hit | undefined;
    // All are asked, so that none tells of this cycle later.
    for (const { breakpoint, lookout } of this.lookouts) {
      const finding = lookout.afterCycle?.();
      hit ??= finding && { ...finding, breakpoint };
    }
    return hit !== undefined && this.pause(hit);
  }

  private pause(hit: Hit | undefined): true {
    this.hit = hit;
    if (!hasEnded(this.simulation.status)) this.simulation.status = "paused";
    return true;
  }
}
