import type { Transmission } from "./transmission";

/** A frame at an addressee that it is strong enough for. */
export class Reception {
  mostInterference = 0;
  /** The frame that has destroyed it, or else the strongest that has overlapped it. */
  rival: Transmission | undefined = undefined;
  rivalLevel = 0;
  interference = 0;

  constructor(
    readonly node: number,
    readonly level: number,
  ) {}

  get isDestroyed(): boolean {
    return this.rivalLevel >= this.level;
  }

  meet(other: Transmission, interference: number): void {
    this.interference = interference;
    this.mostInterference = Math.max(this.mostInterference, interference);
    if (other.levels[this.node] <= this.rivalLevel) return;
    this.rival = other;
    this.rivalLevel = other.levels[this.node];
  }
}

/** What is on the air at one node, kept so that a frame costs the same however many others it overlaps. */
export class Ear {
  /** The frames that have begun since it last had a reception to follow. */
  idleFor = 0;
  /** Of overlapping frames only the strongest survives, so there is never more than one to follow. */
  private survivor: Reception | undefined = undefined;
  private survivorsFrame: Transmission | undefined = undefined;
  /** The frames that are the strongest now or will be: each ends later, and is weaker, than the one before. */
  private readonly strongest: Transmission[] = [];
  /** The sum of the levels, and what rounding took off it, since a near frame can be 1e12 times a far one. */
  private total = 0;
  private residue = 0;

  constructor(
    readonly node: number,
    onAir: Iterable<Transmission>,
  ) {
    for (const other of onAir) this.hear(other);
  }

  /** Call it just before `hear`, for a frame that the node might receive. */
  receive(begun: Transmission): Reception {
    const reception = new Reception(this.node, begun.levels[this.node]);
    if (this.strongest.length > 0) reception.meet(this.strongest[0], Math.max(0, this.total + this.residue));
    this.idleFor = 0;
    if (reception.isDestroyed) return reception;
    this.disturb(begun);
    this.survivor = reception;
    this.survivorsFrame = begun;
    return reception;
  }

  hear(begun: Transmission): void {
    const level = begun.levels[this.node];
    if (!this.survivor) this.idleFor++;
    if (level === 0) return;
    if (begun !== this.survivorsFrame) this.disturb(begun);
    this.add(level);
    this.rank(begun, level);
  }

  forget(ended: Transmission): void {
    const level = ended.levels[this.node];
    if (level === 0) return;
    this.add(-level);
    if (this.strongest[0] === ended) this.strongest.shift();
    if (ended === this.survivorsFrame) this.survivor = this.survivorsFrame = undefined;
    else if (this.survivor) this.survivor.interference -= level;
  }

  private disturb(begun: Transmission): void {
    const { survivor } = this;
    survivor?.meet(begun, survivor.interference + begun.levels[this.node]);
    if (survivor?.isDestroyed) this.survivor = this.survivorsFrame = undefined;
  }

  private add(level: number): void {
    const { total } = this;
    this.total += level;
    this.residue += Math.abs(total) >= Math.abs(level) ? total - this.total + level : level - this.total + total;
  }

  private rank(begun: Transmission, level: number): void {
    const { strongest, node } = this;
    let to = strongest.length;
    while (to > 0 && strongest[to - 1].end >= begun.end) to--;
    let from = to;
    if (to < strongest.length) {
      if (strongest[to].levels[node] >= level) return;
      if (strongest[to].end === begun.end) to++;
    }
    while (from > 0 && strongest[from - 1].levels[node] <= level) from--;
    if (to < strongest.length) return void strongest.splice(from, to - from, begun);
    // A new frame nearly always ends last, and this is much quicker than a splice.
    while (strongest.length > from) strongest.pop();
    strongest.push(begun);
  }
}
