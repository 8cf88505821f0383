import type { Ticks } from "../../devs/time";
import type { Frame } from "../frame";
import { NodeTimer } from "../timers";
import type { Footprint } from "./footprint";

/** A frame on the air. It is due at its end. */
export class Transmission extends NodeTimer {
  /** Those of its footprint. */
  readonly levels: Float64Array;

  constructor(
    readonly frame: Frame,
    readonly start: Ticks,
    readonly end: Ticks,
    /** Good only while it is on the air. */
    readonly footprint: Footprint,
    /** How many frames had ended when it began. Times cannot tell what overlaps a frame of no length. */
    readonly endedBefore: number,
  ) {
    super(frame.sender);
    this.levels = footprint.levels;
  }
}
