import { expect, test } from "vitest";
import { process, runNet, tryNet } from "../sim/infonet/support";
import { block } from "../support/simulate";

const PETRI = `const { place, transition } = petriNet(net); const say = (name) => () => net.log("fired", name);`;
const fired = (code: string, rest = {}) => runNet(PETRI + code, rest).logs["net/fired"];
const times = (rows) => rows.map(([time]) => time);

test("a timed transition serves one firing at a time, or as many as it has servers", () => {
  const code = (servers) =>
    `transition("t", { from: [place("queue", 3)], delay: 2, servers: ${servers}, action: say("t") });`;
  expect(times(fired(code(1)))).toEqual([2, 4, 6]);
  expect(times(fired(code(2)))).toEqual([2, 2, 4]);
});

test("tokens are taken at the start of a firing and given at its end, by weight", () => {
  const { logs } = runNet(`${PETRI} const [h, o, water] = [place("h", 5), place("o", 3), place("water")];
    transition("burn", { from: [h, h, o], to: [[water, 2]], delay: 1 });
    ${process("p", `yield* net.hold(0.5); for (let i = 0; i < 3; i++) { net.log("marking", [h.value, o.value, water.value].join()); yield* net.hold(1); }`)}`);
  expect(logs["net/marking"].map(([, marking]) => marking)).toEqual(["3,2,0", "1,1,2", "1,1,4"]);
});

test("transitions that share a token take turns, the longest waiting first", () => {
  const rows = fired(`const lock = place("lock", 1);
    for (const name of "abc") transition(name, { from: [lock], to: [lock], delay: 2, action: say(name) });`);
  expect(rows).toEqual([..."abcab"].map((name, index) => [2 * index + 2, name]));
});

test("an inhibitor arc bounds a place", () => {
  const rows = fired(
    `const store = place("store"); transition("t", { to: [store], unless: [[store, 3]], delay: 1, action: say("t") });`,
  );
  expect(times(rows)).toEqual([1, 2, 3]);
});

test("a guard on a smooth signal fires at the crossing", () => {
  const rows = fired(
    `const s = net.signal("sine.out"); transition("t", { from: [place("p", 1)], guard: net.derive("high", () => s.value > 0.5), action: say("t") });`,
    { before: [block("sine", "sine", { frequency: 1 })] },
  );
  expect(times(rows)).toEqual([expect.closeTo(Math.PI / 6, 9)]);
});

test("an M/M/1 queue is busy for the share λ/μ of the time", () => {
  const { logs } = runNet(
    `${PETRI} const draw = (mean) => () => -mean * Math.log(1 - Math.random());
    const [queue, idle] = [place("queue"), place("idle", 1)];
    transition("arrive", { to: [queue], delay: draw(1), action: () => net.log("busy", 1 - idle.value) });
    transition("serve", { from: [queue, idle], to: [idle], delay: draw(0.6) });`,
    { stopTime: 20000 },
  );
  // Poisson arrivals see time averages.
  const seen = logs["net/busy"];
  expect(Math.abs(seen.filter(([, busy]) => busy).length / seen.length - 0.6)).toBeLessThan(0.03);
});

test.each([
  [`place("p", -1);`, /tokens in "p" is -1/],
  [`transition("t", { from: [place("p"), 2] });`, /arcs of "t" must be a list of places/],
  [`transition("t", { to: [[place("p"), 0.5]] });`, /between "p" and "t" is 0.5/],
  [`transition("t", { guard: true });`, /guard of "t"/],
  [`transition("t", { dealy: 1 });`, /"dealy"/],
  [`transition("t", { delay: -1 });`, /"t".*-1/],
])("%s is refused", (code, words) => {
  expect(tryNet(PETRI + code).message).toMatch(words);
});
