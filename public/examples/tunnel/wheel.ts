import type { Kernel } from "tickloom";
import { serveBus } from "./bus";

const PERIOD = 0.1;
const [GAIN, SETPOINT_WEIGHT, INTEGRAL_TIME, TRACKING_TIME] = [2.6, 0.9, 1, 5];
const TOP_SPEED = 3;

// A Mega16: a PI loop on one wheel's speed, in rad/s, from its encoder's angle.
export default function init(tt: Kernel) {
  tt.initKernel("prioFP");
  let reference = 0;
  serveBus(tt, {
    "angle?": () => [tt.analogIn(1)],
    speed: ([speed]) => void (reference = speed),
  });

  tt.createTask("main", 0, Infinity, function* () {
    let [lastAngle, speed, setpoint, integral] = [0, 0, 0, 0];
    for (let cycle = 1; ; cycle++) {
      const angle = tt.analogIn(1);
      speed = (0.8 * (angle - lastAngle)) / PERIOD + 0.2 * speed;
      setpoint = 0.8 * setpoint + 0.2 * reference;
      const wanted = GAIN * (SETPOINT_WEIGHT * setpoint - speed) + integral;
      const drive = Math.min(Math.max(wanted, -TOP_SPEED), TOP_SPEED);
      yield 0.0001;
      tt.analogOut(1, drive);
      integral += ((GAIN * PERIOD) / INTEGRAL_TIME) * (setpoint - speed) + (PERIOD / TRACKING_TIME) * (drive - wanted);
      lastAngle = angle;
      tt.sleepUntil(cycle * PERIOD);
      yield 0.0001;
    }
  });
}
