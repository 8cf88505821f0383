import type { Process } from "tickloom";

export default function* (p: Process<{ restitution: number; restSpeed: number }>) {
  p.state.set([2, 0]);
  p.derivatives = (_t, [, speed], rate) => {
    rate[0] = speed;
    rate[1] = -9.81 - 0.5 * Math.abs(speed);
  };
  p.setStepLength(1e-12, 0.1);

  for (;;) {
    yield* p.integrate(Infinity, ([height, speed]) => height <= 0 && speed < 0);
    const speed = -p.state[1];
    p.log("impact speed", speed);
    if (speed < p.arg.restSpeed) break;
    p.state[1] = p.arg.restitution * speed;
  }
  // Once the generator has ended, the state stands still.
  p.state.fill(0);
}
