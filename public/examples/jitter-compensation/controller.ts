import { type Kernel, random } from "tickloom";

const [REFERENCE, ANGLE, SPEED] = [1, 2, 3];
/** These gains suit a loop without delay. */
const [ANGLE_GAIN, SPEED_GAIN] = [9, 0.15];
const MOTOR_GAIN = 1000;

export default function init(tt: Kernel, { compensate, h }: { compensate: boolean; h: number }) {
  tt.initKernel("prioFP");

  let drive = 0;
  tt.createPeriodicTask("control", 0, h, function* () {
    const [reference, angle, speed] = [REFERENCE, ANGLE, SPEED].map((channel) => tt.analogIn(channel));
    const sampledAt = tt.currentTime();
    yield 0.003;

    // The old drive has acted since the sample, so the model says where the servo is now.
    const delay = compensate ? tt.currentTime() - sampledAt : 0;
    const acceleration = MOTOR_GAIN * drive - speed;
    const speedNow = speed + acceleration * delay;
    const angleNow = angle + ((speed + speedNow) / 2) * delay;

    drive = ANGLE_GAIN * (reference - angleNow) - SPEED_GAIN * speedNow;
    tt.analogOut(1, drive);
  });
  tt.setPriority(2, "control");

  tt.createPeriodicTask("disturbance", 0, 0.0047, function* () {
    yield random.uniform(0, 0.002);
  });
  tt.setPriority(1, "disturbance");
}
