import type { Process } from "tickloom";

export default function* (p: Process) {
  p.state.set([1, 0]);
  p.derivatives = (_t, [x, y], rate) => {
    rate[0] = -y;
    rate[1] = x;
  };
  p.setStepLength(0.01, 0.1);
  yield* p.integrate(20);
}
