import type { Kernel } from "tickloom";
import { serveBus } from "./bus";
import { PING_DELAY, ULTRASOUND } from "./protocol";

export const RAYS = 11;
export const IR_RANGE = 0.7;
export const angleOfRay = (ray: number) => ((ray - 5) * 10 * Math.PI) / 180;

const PERIOD = 0.4;

// A Mega16: the ultrasound transmitter, the IR sweep and the touch bar.
export default function init(tt: Kernel) {
  tt.initKernel("prioFP");
  /** The rays' distances, and then the touch bar. */
  let readings: number[] = [];

  tt.createHandler("ping", 1, function* () {
    tt.ultrasoundPing(ULTRASOUND);
    yield 0.0001;
  });

  serveBus(tt, {
    "sweep?": () => readings,
    ping: () => tt.createTimer("ping", tt.getInvokerTime() + PING_DELAY, "ping"),
  });

  tt.createTask("main", 0, Infinity, function* () {
    for (let cycle = 1; ; cycle++) {
      readings = Array.from({ length: RAYS + 1 }, (_, input) => tt.analogIn(input + 1));
      tt.sleepUntil(cycle * PERIOD);
      yield 0.0002;
    }
  });
}
