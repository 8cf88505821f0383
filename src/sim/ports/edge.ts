export const EDGE_KINDS = ["rising", "falling", "either"] as const;
export type EdgeKind = (typeof EDGE_KINDS)[number];

export function signOf(value: number): number {
  return Number(value > 0) - Number(value < 0);
}

/**
 * Finds edges: changes of sign among negative, zero and positive. Leaving zero in the direction in which it was
 * entered is no second edge, so −1, 0, 1 rises once. The signal starts at 0.
 */
export class EdgeDetector {
  private sign = 0;
  private direction = 0;

  constructor(private readonly kind: EdgeKind) {}

  /** Takes the signal's next value, and says whether that makes an edge of the wanted kind. */
  isEdge(value: number): boolean {
    const sign = signOf(value);
    if (sign === this.sign) return false;
    const direction = signOf(sign - this.sign);
    const isContinuation = this.sign === 0 && direction === this.direction;
    this.sign = sign;
    this.direction = direction;
    return !isContinuation && (this.kind === "either" || direction > 0 === (this.kind === "rising"));
  }
}

/** The value, if it is more than `change` away from `level`, and else that level. */
export function levelAfter(value: number, level: number, change: number): number {
  return Math.abs(value - level) > change ? value : level;
}

/** Takes it for an edge when the signal has moved by more than `change` since the last one. The signal starts at 0. */
export class MoveDetector {
  private level = 0;

  constructor(private readonly change: number) {}

  isEdge(value: number): boolean {
    const before = this.level;
    this.level = levelAfter(value, before, this.change);
    return this.level !== before;
  }
}
