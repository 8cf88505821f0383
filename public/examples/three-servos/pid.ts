const GAIN = 0.96;
const INTEGRAL_TIME = 0.12;
const DERIVATIVE_TIME = 0.049;
/** The most by which the derivative part may amplify noise. */
const FILTER = 10;
/** Letting only a share of the reference into the proportional part softens the overshoot. */
const REFERENCE_WEIGHT = 0.5;
/** The amplifier's range, which a stable loop stays well within. */
const MOST_DRIVE = 5;

/** A PID controller, discretised for the sampling period `h`. Call the result once for each sample. */
export function createPid(h: number): (reference: number, measured: number) => number {
  const pole = DERIVATIVE_TIME / (DERIVATIVE_TIME + FILTER * h);
  let integral = 0;
  let derivative = 0;
  let previous = 0;

  return (reference, measured) => {
    derivative = pole * (derivative - GAIN * FILTER * (measured - previous));
    const drive = GAIN * (REFERENCE_WEIGHT * reference - measured) + integral + derivative;
    integral += ((GAIN * h) / INTEGRAL_TIME) * (reference - measured);
    previous = measured;
    return Math.min(Math.max(drive, -MOST_DRIVE), MOST_DRIVE);
  };
}
