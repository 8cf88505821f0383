import { expect, test } from "vitest";
import { edgesOf, excerptOf } from "../../../src/ide/net/edges";
import { netStateAt, turnsAround, waitingIn } from "../../../src/run/net/history";
import { finish } from "../../support/simulate";
import { netModel, process } from "./support";

const turnsOf = (code: string) => finish(netModel(code), { recordDetails: true }).record.ofKind("turns")[0];
const valuesIn = ({ objects }) => Object.fromEntries([...objects.values()].map(({ name, value }) => [name, value]));
const edgesIn = (state) =>
  edgesOf(state).map(({ from, to, kind }) => `${state.objects.get(from).name} ${kind} ${state.objects.get(to).name}`);

const SWITCH = `
  const on = net.variable("on", false), word = net.variable("word", "a");
  const shown = net.derive("shown", () => (on.value ? 1 : word.value));
  net.process("lamp", { continue: on, *body() { yield* net.until(() => false); } });
  ${process("hand", "yield* net.hold(1); on.set(true); yield* net.hold(1); net.remove(word);")}`;

test("the record gives the values, edges and queues at any time, in any order", () => {
  const turns = turnsOf(SWITCH);
  const [end, start, middle] = [9, 0.5, 1].map((time) => netStateAt(turns, time));
  expect(valuesIn(start)).toEqual({ on: false, word: '"a"', shown: '"a"' });
  expect(edgesIn(start)).toEqual(["on reads shown", "word reads shown", "on reads lamp"]);
  expect(waitingIn(start)).toMatchObject([
    { name: "lamp", isBarred: true },
    { name: "hand", holdEnd: 1 },
  ]);
  expect(edgesIn(middle)).toEqual(["on reads shown", "word read shown", "on reads lamp", "hand sets on"]);
  expect(middle.ran).toEqual(["hand", "lamp"]);
  expect(turnsAround(turns, middle)).toEqual({ before: 0, after: 2 });
  expect(valuesIn(end)).toEqual({ on: true, shown: 1 });
  expect(waitingIn(end)).toMatchObject([{ name: "lamp", isBarred: false, awaitsCondition: true }]);
});

test("recording changes no result", () => {
  expect(finish(netModel(SWITCH), { recordDetails: true })).toEqual(finish(netModel(SWITCH)));
});

test("a long record can be read backwards, and a turn records only what it changed", () => {
  const turns = turnsOf(`for (let i = 0; i < 300; i++) net.variable("v" + i, i); const n = net.variable("n", 0);
    ${process("p", "for (;;) { yield* net.hold(0.0005); n.set(n.value + 1); }")}`);
  expect([10, 7.5, 2, 9].map((time) => valuesIn(netStateAt(turns, time)).n)).toEqual([20000, 15000, 4000, 18000]);
  expect(turns.length / 20000).toBeLessThan(6);
});

test("of a large net, the objects nearest to the chosen one are drawn", () => {
  const code = `let last = net.variable("f0", 0); for (let i = 1; i < 300; i++) { const input = last; last = net.derive("f" + i, () => input.value + 1); }`;
  const state = netStateAt(turnsOf(code), 0);
  const centre = [...state.objects.values()].find(({ name }) => name === "f150");
  expect(excerptOf(state, edgesOf(state), 5, centre.id).objects.map(({ value }) => value)).toEqual([
    148, 149, 150, 151, 152,
  ]);
});
