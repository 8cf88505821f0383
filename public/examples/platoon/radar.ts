import type { Kernel } from "tickloom";
import { CRUISE, type Measurement, PERIOD } from "./nodes";

export default function init(tt: Kernel) {
  tt.initKernel("prioFP");
  tt.createPeriodicTask("measure", 0, PERIOD, function* () {
    const measurement: Measurement = { gap: tt.analogIn(1), speed: tt.analogIn(2) };
    yield 0.001;
    tt.sendMsg(CRUISE, measurement, 64);
  });
}
