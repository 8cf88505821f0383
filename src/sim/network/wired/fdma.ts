import type { Ticks } from "../../devs/time";
import type { Frame } from "../frame";
import { sizeOf, timeFor } from "../framing";
import { Lanes } from "../lanes";
import type { Traffic } from "../traffic";
import type { WireSettings } from "./settings";

export interface FdmaSettings extends WireSettings {
  bandwidths: readonly number[];
}

/** Each node has its own share of the rate. */
export class Fdma extends Lanes {
  constructor(
    traffic: Traffic,
    private readonly settings: FdmaSettings,
  ) {
    super(traffic, settings.queueOrder);
  }

  whyStuck({ sender }: Frame): string | undefined {
    return this.settings.bandwidths[sender - 1] === 0 ? "its share of the bandwidth is 0" : undefined;
  }

  protected durationOf(frame: Frame): Ticks {
    const { rate, bandwidths } = this.settings;
    return timeFor({ rate: rate * bandwidths[frame.sender - 1] }, sizeOf(this.settings, frame));
  }

  protected end(frame: Frame): void {
    this.complete(frame);
  }
}
