import type { Identity } from "../devs/model";
import type { Ticks } from "../devs/time";
import type { RunContext } from "../ports/context";
import { CrossingSearch } from "../ports/crossing";
import type { HeldSignal, Reader } from "../ports/signal";
import type { Outlook } from "../ports/watch";
import { type Followed, scalarReader } from "./followed";
import { Follower } from "./follower";

/** A function that is constant in pieces, such as a sign, a comparison or a floor. */
export type Levels = (value: number) => number;

/** Holds the level of a smooth signal, which is stepwise, and locates each change. */
export class LevelWatcher extends Follower {
  private readonly search: CrossingSearch;
  private readonly read: Reader;

  constructor(
    identity: Identity,
    context: RunContext,
    held: HeldSignal,
    private readonly input: Followed,
    private readonly levelOf: Levels,
  ) {
    super(identity, context, held);
    this.read = scalarReader(input);
    const hasCrossed = (_: number, value: number) => !Object.is(levelOf(value) + 0, held.values[0] + 0);
    this.search = new CrossingSearch(input.read, 1, hasCrossed, input.outlook.spacing);
  }

  protected judge(now: Ticks): boolean {
    return this.held.set(0, this.levelOf(this.read(now)));
  }

  protected outlooks(): Outlook[] {
    return [this.input.outlook];
  }

  protected firstCrossing(from: Ticks, to: Ticks): Ticks {
    return this.search.first(from, to);
  }

  inspect(): unknown {
    return { level: this.held.current() };
  }
}
