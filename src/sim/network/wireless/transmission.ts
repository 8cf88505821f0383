import type { Ticks } from "../../devs/time";
import type { Frame } from "../frame";
import { NodeTimer } from "../timers";

/** A frame on the air. It is due at its end. */
export class Transmission extends NodeTimer {
  /** The nodes at which it makes the medium busy, its sender included. */
  readonly sensedAt: number[] = [];
  /** The levels that random loss has taken away. */
  erased: Map<number, number> | undefined = undefined;

  constructor(
    readonly frame: Frame,
    readonly start: Ticks,
    readonly end: Ticks,
    /** In watts, by node. 0 at the sender. Good only while it is on the air. */
    readonly levels: Float64Array,
  ) {
    super(frame.sender);
  }
}
