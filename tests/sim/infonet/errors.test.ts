import { expect, test } from "vitest";
import { block } from "../../support/simulate";
import { process, tryNet } from "./support";

const X = `const x = net.variable("x", 0);`;

test.each([
  [`${X} net.derive("x", () => 1);`, /net.ts:2.*"x" is used twice/],
  [`${X} net.derive("f", () => x.set(1));`, /formula "f" sets "x"/],
  [`net.derive("f", () => net.variable("y", 1));`, /formula "f" adds "y"/],
  [`${X} net.derive("f", () => net.remove(x));`, /formula "f" removes "x"/],
  [`${X} ${process("p", `net.derive("f", () => x.set(1)).value;`)}`, /formula "f" sets "x"/],
  [`${X} net.derive("f", () => (net.now >= 2 && x.set(1), false));`, /t = 2 s.*formula "f" sets "x"/],
  [`${X} ${process("p", "yield* net.until(() => x.set(1));")}`, /condition of "p" sets "x"/],
  [
    `${X} ${process("p", "yield* net.hold(1.5); net.remove(x); x.set(1);")}`,
    /"p".*t = 1.5 s.*"x" is set after it was removed/,
  ],
  [`net.derive("f", () => 1).set(2);`, /"f" is a formula/],
  [`${X} x.value = 1;`, /assigns to the value of "x"/],
  [`${X} net.derive("f", () => x > 1);`, /"x" itself.*\.value/],
  [process("p", `net.signal("a.out");`), /"a.out" is added during the run/],
  [`net.signal("nothing.out");`, /nothing/],
  [process("p", "yield* net.hold(-1);"), /net.hold is given -1/],
  [process("p", "net.hold(1);"), /without yield\*/],
  [process("p", "yield 1;"), /yields 1/],
  [process("p", "yield* net.until(true);"), /until condition of "p" is true/],
  [`net.hold(1);`, /outside the body/],
  [`net.process("p", { strat: () => true, *body() {} });`, /Did you mean "start"/],
  [`net.remove("x");`, /no object of this net/],
  [`const n = net.derive("n", () => (n.value ?? 0) + 1); ${X}`, /does not stabilise.*waves, "n" still changes/],
  [process("spin", "yield* net.hold(2); for (;;) yield* net.hold(0);"), /t = 2 s.*zero-time.*"spin".*"net"/],
])("%s fails", (code, words) => {
  const { status, message } = tryNet(code);
  expect(status).toBe("failed");
  expect(message).toMatch(words);
});

test("switching without hysteresis is Zeno behaviour", () => {
  const { message } = tryNet(
    `const level = net.signal("tank.out"); const low = net.derive("low", () => level.value < 1); net.derive("flow", () => (low.value ? 1 : -1));`,
    {
      outputs: ["flow"],
      after: [block("tank", "integrator")],
      wires: ["net.flow > tank.in"],
    },
  );
  expect(message).toMatch(/net.*t = 1(\.0000|\s).*Zeno/);
});

test("an output that is read as a signal must be a number", () => {
  const { message } = tryNet(`net.variable("x", "on");`, {
    outputs: ["x"],
    after: [block("tank", "integrator")],
    wires: ["net.x > tank.in"],
  });
  expect(message).toMatch(/output "x" is read as a signal, but its value is "on"/);
});
