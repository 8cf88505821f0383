import type { Process } from "tickloom";

export default function* (p: Process<{ friction: number }>) {
  p.state.set([2, 0]);
  p.derivatives = (_t, [, speed], rate) => {
    rate[0] = speed;
    rate[1] = -9.81 - p.arg.friction * speed;
  };
  p.setStepLength(0.1, 1);
  yield* p.integrate(20);
}
