import { diag, kalmanFilter, type Kernel, mmul, transpose } from "tickloom";

interface Design {
  h: number;
  Phi: number[][];
  Gamma: number[][];
  K: number[][];
  noise: number;
}

export default function init(tt: Kernel, { h, Phi, Gamma, K, noise }: Design) {
  tt.initKernel("prioFP");

  // The state is the cart's position, the angle, and their speeds. Only the first two are measured.
  const filter = kalmanFilter({
    A: Phi,
    B: Gamma,
    C: [
      [1, 0, 0, 0],
      [0, 1, 0, 0],
    ],
    // The model's error is taken as a random acceleration of the cart, of about 1 m/s².
    Q: mmul(Gamma, transpose(Gamma)),
    R: diag([noise * noise, noise * noise]),
    x: [0, 0, 0, 0],
    P: diag([0.01, 0.01, 0.01, 0.01]),
  });

  tt.createPeriodicTask("balance", 0, h, 2, function* () {
    const target = [tt.analogIn(1), 0, 0, 0];
    filter.update([tt.analogIn(2), tt.analogIn(3)]);
    const u = K[0].reduce((sum, gain, index) => sum + gain * (target[index] - filter.x[index]), 0);
    yield 0.002;
    tt.analogOut(1, u);
    // What can wait until after the output does.
    filter.predict([u]);
    yield 0.001;
  });

  tt.createPeriodicTask("logger", 0.25, 0.5, 1, function* () {
    yield tt.parameter("burst");
  });
}
