import type { Kernel } from "tickloom";

const [PERIOD, GAIN, INTEGRAL_TIME, MOST_HEAT] = [0.5, 0.8, 20, 4];

// A PI controller for the heater. A set point of 0 turns it off.
export default function init(tt: Kernel) {
  tt.initKernel("prioFP");
  tt.createLog("measured");
  let integral = 0;

  tt.createPeriodicTask("heater", 0, PERIOD, function* () {
    const [setpoint, measured] = [tt.analogIn(1), tt.analogIn(2)];
    const wanted = GAIN * (setpoint - measured) + integral;
    const heat = Math.min(Math.max(wanted, 0), MOST_HEAT);
    if (heat === wanted) integral += (GAIN * (setpoint - measured) * PERIOD) / INTEGRAL_TIME;
    yield 0.05;
    tt.analogOut(1, heat);
    tt.logValue("measured", measured);
  });
}
