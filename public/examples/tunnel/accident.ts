import { type Net, story } from "tickloom";

export default function (net: Net) {
  const { time, victims } = net.arg as { time: number; victims: number | number[] };
  const struck = net.variable("struck", false);
  net.process("accident", {
    *body() {
      yield* net.hold(time);
      struck.set(true);
      story(`Accident: motes ${[victims].flat().join(", ")} are destroyed`);
    },
  });
}
