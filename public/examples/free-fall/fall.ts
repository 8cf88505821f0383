import type { Process } from "tickloom";

export default function* (p: Process) {
  p.derivatives = (t, _x, rate) => {
    rate[0] = 9.81 * t;
  };
  p.setStepLength(0.1, 1);
  yield* p.integrate(20);
}
