import { NEVER, type Ticks } from "../devs/time";
import type { Governor, StateVariable, Tolerances } from "./equations";
import type { Method } from "./method";

interface Group {
  governor: Governor;
  first: number;
  errors: Float64Array;
}

interface StepBounds {
  readonly shortest: Ticks;
  readonly longest: Ticks;
  readonly until: Ticks;
}

/** Below this, an error estimate is mostly rounding, which ever shorter steps would chase for hours. */
export const LEAST_RELATIVE = 1e-14;

/** Judges the steps of one system. Each process answers for its own states, and the model's tolerances for the rest. */
export class ErrorControl {
  readonly tolerances: Tolerances;
  private readonly groups: Group[] = [];
  private readonly plain: number[] = [];
  private readonly unbounded: StepBounds = { shortest: 1, longest: NEVER, until: NEVER };
  private worst = 0;

  constructor(
    private readonly states: readonly StateVariable[],
    { absolute, relative }: Tolerances,
  ) {
    this.tolerances = { absolute, relative: Math.max(relative, LEAST_RELATIVE) };
    states.forEach(({ governor }, first) => {
      if (!governor) return void this.plain.push(first);
      if (governor === this.groups.at(-1)?.governor) return;
      const count = states.findLastIndex((state) => state.governor === governor) + 1 - first;
      this.groups.push({ governor, first, errors: new Float64Array(count) });
    });
  }

  /** True if no state can move. */
  get isAtRest(): boolean {
    return this.plain.length === 0 && this.groups.every(({ governor }) => !governor.isIntegrating);
  }

  /** The tightest bounds of all, for a step that starts now. Where they conflict, the longest step wins. */
  bounds(now: Ticks): StepBounds {
    return this.groups.length === 0 ? this.unbounded : this.governedBounds(now);
  }

  private governedBounds(now: Ticks): StepBounds {
    let { shortest, longest, until } = this.unbounded;
    for (const { governor } of this.groups) {
      if (!governor.isIntegrating) continue;
      shortest = Math.max(shortest, governor.shortestStep);
      longest = Math.min(longest, governor.longestStep);
      if (governor.until > now) until = Math.min(until, governor.until);
    }
    return { shortest: Math.min(shortest, longest), longest, until };
  }

  /** The error that a state of this size may have. */
  readonly allowed = (index: number, size: number): number => {
    const { absolute, relative } = this.tolerances;
    const own = this.states[index].governor?.errorLimit;
    if (!own) return absolute + relative * size;
    return own.isRelative ? absolute + own.limit * size : own.limit;
  };

  /** The error of the latest attempt, as a share of the limit. Infinite if a state is not finite. */
  share(method: Method): number {
    const known = method.plainShare();
    return this.groups.length === 0 && known < Infinity ? known : this.judge(method);
  }

  /** The state that did worst in the latest attempt. */
  worstState(method: Method): number {
    this.judge(method);
    return this.worst;
  }

  private judge(method: Method): number {
    const { start, end, errors } = method;
    const { absolute, relative } = this.tolerances;
    let largest = 0;
    for (let at = 0; at < this.plain.length; at++) {
      const index = this.plain[at];
      const size = Math.max(Math.abs(start[index]), Math.abs(end[index]));
      const share = size < Infinity ? errors[index] / (absolute + relative * size) : Infinity;
      if (share <= largest) continue;
      this.worst = index;
      if (!(share < Infinity)) return Infinity;
      largest = share;
    }
    for (const group of this.groups) {
      const share = group.governor.isIntegrating ? this.shareOf(group, method) : 0;
      if (share <= largest) continue;
      this.worst = group.first;
      largest = share;
    }
    return largest;
  }

  private shareOf({ governor, first, errors: scaled }: Group, { start, end, errors }: Method): number {
    const { isRelative, limit } = governor.errorLimit;
    for (let own = 0, index = first; own < scaled.length; own++, index++) {
      const size = Math.max(Math.abs(start[index]), Math.abs(end[index]));
      if (!(size + errors[index] < Infinity)) return Infinity;
      scaled[own] = isRelative ? errors[index] / (size + this.tolerances.absolute / limit) : errors[index];
    }
    return governor.errorNorm(scaled) / limit;
  }
}
