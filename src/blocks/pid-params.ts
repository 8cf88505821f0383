import { finite, number } from "./params";

export const PID_GAINS = {
  kp: finite({ label: "Proportional", help: "The gain on the input.", default: 1 }),
  ki: finite({ label: "Integral", unit: "1/s", help: "The gain on its integral.", default: 0, suggested: 1 }),
  kd: finite({ label: "Derivative", unit: "s", help: "The gain on its derivative.", default: 0 }),
};

export const PID_LIMITS = {
  lower: number({ label: "Lower limit", help: "The smallest output.", default: "=-inf" }),
  upper: number({ label: "Upper limit", help: "The largest output.", default: "=inf" }),
};
