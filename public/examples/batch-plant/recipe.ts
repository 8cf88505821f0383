import { type Net, petriNet } from "tickloom";

const [FULL, EMPTY, HOT] = [1, 0.05, 70];

export default function (net: Net) {
  const orders = net.signal("queue.length");
  const level = net.signal("tank.level");
  const measured = net.signal("controller/measured");

  const { place, transition } = petriNet(net);
  const idle = place("idle", 1);
  const [started, filling, heating, hot, draining, done] = [
    "started",
    "filling",
    "heating",
    "hot",
    "draining",
    "done",
  ].map((name) => place(name));

  transition("start", { from: [idle], to: [filling, started], guard: () => orders.value > 0 });
  transition("full", { from: [filling], to: [heating], guard: () => level.value >= FULL });
  // Tokens are out of sight while a firing lasts, so the reaction keeps its own in "heating".
  transition("react", {
    unless: [[hot, 1]],
    to: [hot],
    guard: () => heating.value > 0 && measured.value >= HOT - 1,
    delay: 10,
  });
  transition("open", { from: [heating, hot], to: [draining] });
  transition("empty", { from: [draining], to: [idle, done], guard: () => level.value <= EMPTY });

  net.derive("setpoint", () => (heating.value > 0 ? HOT : 0));
  net.process("finish", {
    *body() {
      yield* net.until(() => done.value >= (net.arg as { batches: number }).batches);
      net.stop(`${done.value} batches are done`);
    },
  });
}
