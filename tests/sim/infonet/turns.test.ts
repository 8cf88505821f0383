import { describe, expect, test } from "vitest";
import { block, PLAYER, SINK } from "../../support/simulate";
import { onRise, process, runNet } from "./support";

const values = (rows) => rows.map(([, value]) => value);

describe("waves", () => {
  test("a formula is undefined until its first evaluation, and may read one made after it", () => {
    const { logs } = runNet(`
      const early = net.derive("early", () => (net.log("seen", String(late.value)), late.value));
      const late = net.derive("late", () => 7);
      net.log("built", String(late.value));`);
    expect(values(logs["net/built"])).toEqual(["undefined"]);
    expect(values(logs["net/seen"])).toEqual(["undefined", "7"]);
  });

  test("a formula on paths of unequal length sees a passing mix, but a process does not", () => {
    const { logs } = runNet(`
      const x = net.variable("x", 1);
      const differs = net.derive("differs", () => (net.now > 0 && net.log("pair", x.value + " " + copy.value), x.value !== copy.value));
      const copy = net.derive("copy", () => x.value);
      ${onRise("glitch", "differs")}
      ${process("p", "yield* net.hold(1); x.set(2);")}`);
    // The clock marks it first, then x does, then the copy.
    expect(values(logs["net/pair"])).toEqual(["1 1", "2 1", "2 2"]);
    expect(logs["net/rose"]).toBeUndefined();
  });

  test("edges are those of the latest evaluation", () => {
    const { logs } = runNet(`
      const [useA, a, b] = [net.variable("useA", true), net.variable("a", 1), net.variable("b", 2)];
      let count = 0;
      const pick = net.derive("pick", () => (count++, useA.value ? a.value : b.value));
      ${process("p", `for (const [v, x] of [[b, 3], [useA, false], [a, 4], [b, 5]]) { count = 0; v.set(x); net.log("row", pick.value + "/" + count); }`)}`);
    expect(values(logs["net/row"])).toEqual(["1/0", "3/1", "3/0", "5/1"]);
  });

  test("a cycle that settles is allowed, and so is a chain that needs over 10,000 waves", () => {
    const { logs } = runNet(`
      const root = net.derive("root", () => (root.value === undefined ? 1 : Math.min(root.value + 1, 9000)));
      const chain = [];
      for (let i = 0; i < 12000; i++) chain.push(net.derive("f" + i, () => (i < 11999 ? chain[i + 1].value : root.value > 0)));
      ${process("p", `net.log("end", root.value + " " + chain[0].value);`)}`);
    expect(logs["net/end"]).toEqual([[0, "9000 true"]]);
  });
});

describe("queues", () => {
  test("hold(0) and a condition that holds still let the others go first", () => {
    const { logs } = runNet(
      process("a", `net.log("n", 1); yield* net.hold(0); net.log("n", 4);`) +
        process("b", `net.log("n", 2); yield* net.until(() => true); net.log("n", 5);`) +
        process("c", `net.log("n", 3);`),
    );
    expect(values(logs["net/n"])).toEqual([1, 2, 3, 4, 5]);
  });

  test("holds and conditions that end in one look resume in the order of suspension", () => {
    const { logs } = runNet(
      process("a", `yield* net.hold(1); yield* net.hold(1); net.log("n", "a");`) +
        process("b", `yield* net.hold(0.5); yield* net.until(() => net.now >= 2); net.log("n", "b");`) +
        process("c", `yield* net.hold(2); net.log("n", "c");`),
    );
    expect(logs["net/n"]).toEqual([..."cba"].map((name) => [2, name]));
  });

  test("an until condition and the continue condition must hold at once", () => {
    const { logs } = runNet(`
      const [a, b] = [net.variable("a", true), net.variable("b", false)];
      net.process("p", { continue: a, *body() { yield* net.until(b); net.log("ran", true); } });
      ${process("q", "for (const [x, y] of [[false, true], [true, false], [true, true]]) { yield* net.hold(1); a.set(x); b.set(y); }")}`);
    expect(logs["net/ran"]).toEqual([[3, true]]);
  });

  test("a condition may read plain variables of the code", () => {
    const { logs } = runNet(
      `let open = false; ${onRise("p", "() => open")} ${process("q", "yield* net.hold(2); open = true;")}`,
    );
    expect(logs["net/rose"]).toEqual([[2, "p"]]);
  });

  test("a removed process leaves Ready, and an active one ends with its stretch", () => {
    const { logs } = runNet(`
      const a = net.process("a", { *body() { net.remove(a); net.remove(b); net.remove(b); net.log("n", 1); yield* net.hold(1); net.log("n", 2); } });
      const b = net.process("b", { *body() { net.log("n", 3); } });`);
    expect(logs["net/n"]).toEqual([[0, 1]]);
  });

  test("a process added by a body starts if its condition is already true, and a plain function is one stretch", () => {
    const { logs } = runNet(
      process("p", `yield* net.hold(1); net.process("q", { start: () => true, body() { net.log("n", net.arg); } });`),
      { arg: 5 },
    );
    expect(logs["net/n"]).toEqual([[1, 5]]);
  });

  test("net.stop ends the run at that instant", () => {
    expect(runNet(process("p", `yield* net.hold(2); net.stop("done"); yield* net.hold(1);`)).endTime).toBe(2);
  });
});

describe("ports", () => {
  const sink = block("sink", "atomic", { code: "sink.ts", inputs: ["in"] });
  const files = { "sink.ts": SINK, "player.ts": PLAYER };

  test("an output is sent once a turn, if it differs from the last one sent", () => {
    const { logs } = runNet(
      `const x = net.variable("x", false);
      ${process("p", "for (const list of [[true], [1], [5, 1], [7, false]]) { yield* net.hold(1); for (const v of list) { x.set(v); yield* net.hold(0); } }")}`,
      { outputs: ["x"], after: [sink], wires: ["net.x > sink.in"], files },
    );
    expect(logs["sink/in"]).toEqual([
      [1, 1],
      [4, 0],
    ]);
  });

  test("an output follows its name to an object that is added later", () => {
    const code = process(
      "p",
      `yield* net.hold(1); const x = net.variable("x", 1); yield* net.hold(1); net.remove(x); yield* net.hold(1); net.derive("x", () => 2);`,
    );
    const { logs } = runNet(code, { outputs: ["x"], after: [sink], wires: ["net.x > sink.in"], files });
    expect(logs["sink/in"]).toEqual([
      [1, 1],
      [3, 2],
    ]);
  });

  test.each([
    ["before", "go"],
    ["after", 0],
  ])("a hold that ends as a block %s the net emits sees %s", (side, seen) => {
    const player = block("player", "atomic", { code: "player.ts", arg: [[1, "go"]], outputs: ["out"] });
    const code = `const s = net.signal("player.out"); ${process("p", `yield* net.hold(1); net.log("seen", s.value);`)}`;
    expect(runNet(code, { [side]: [player], files }).logs["net/seen"]).toEqual([[1, seen]]);
  });

  test("a signal follows a log, also one of the net itself", () => {
    const { logs } = runNet(`const s = net.signal("net/said"); ${onRise("echo", `() => s.value === "hello"`)}
      ${process("p", `yield* net.hold(3); net.log("said", "hello");`)}`);
    expect(logs["net/rose"]).toEqual([[3, "echo"]]);
  });

  test("a vector is a list that changes only with its elements", () => {
    const { logs } = runNet(
      `const v = net.signal("step.out"); net.derive("f", () => { const text = v.value.join(); if (armed) net.log("v", text); });
      let armed = false; ${process("p", "yield* net.hold(1); armed = true; for (;;) yield* net.hold(1);")}`,
      { before: [block("step", "step", { time: 2.5, before: [1, 2], after: [1, 3] })] },
    );
    expect(logs["net/v"]).toEqual([[2.5, "1,3"]]);
  });

  test("an output or a log that never came to exist is a warning", () => {
    const { message } = runNet(`net.variable("alarm", 0); net.signal("net/eror");`, { outputs: ["alram"] });
    expect(message).toMatch(/"net\/eror" stayed 0[^]*"alram" stayed 0.*Did you mean "alarm"/);
  });
});
