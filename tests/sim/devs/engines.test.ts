import fc from "fast-check";
import { expect, test } from "vitest";
import { loadModelFile } from "../../../src/cli/load-model";
import { folderReader } from "../../../src/cli/model-folder";
import { nameOf } from "../../../src/sim/devs/model";
import { toSeconds } from "../../../src/sim/devs/time";
import { block, finish, init, model, simulate, subsystem } from "../../support/simulate";

// Few different delays, zero among them, so that ties and zero-time chains are the rule. Each model stops after some
// transitions, which ends every loop. All print to the one console, so that holds the order of the whole run.
const RESTLESS = `export default ({ arg, random }) => ({
  initial: 0,
  timeAdvance: (n) => (n > 12 ? Infinity : (arg[n % arg.length] ?? Infinity)),
  output(n, emit) { for (let k = n % 3; k >= 0; k--) emit(random() < 0.5 ? "a" : "b", n + k); },
  internal: (n) => (console.log("internal", n), n + 1),
  external: (n, elapsed, port, value) => (console.log("external", elapsed, port, value), n + 1),
});`;
const RELAY =
  init(`tt.createHandler("h", 1, function* () { console.log("edge", tt.analogIn(1)); yield arg; tt.analogOut(1, Math.random() - 0.5); });
  tt.attachTriggerHandler(1, "h", 0.05);
  tt.createPeriodicTask("t", 0, 0.3, function* () { yield 0.1; tt.analogOut(1, tt.analogIn(1) > 0 ? -1 : 1); });`);

/** A subsystem with the ports p, q → a, b, as the atomic models have, and random wires among what it holds. */
const { diagram } = fc.letrec((tie) => ({
  member: fc.oneof(
    { depthSize: "small", maxDepth: 3 },
    fc.array(fc.constantFrom(0, 0, 0.1, 0.2, 0.3, null), { minLength: 1, maxLength: 4 }).map((delays) => ({ delays })),
    fc.constantFrom(0, 0.1).map((cost) => ({ cost })),
    tie("diagram"),
  ),
  diagram: fc.record({
    members: fc.array(tie("member"), { minLength: 1, maxLength: 4 }),
    wires: fc.array(fc.tuple(fc.nat(99), fc.nat(99)), { minLength: 3, maxLength: 9 }),
    select: fc.uniqueArray(fc.nat(3)),
  }),
}));

const PORTS = [block("p", "inport"), block("q", "inport"), block("a", "outport"), block("b", "outport")];

function build(id, made) {
  if (made.delays)
    return block(id, "atomic", { code: "restless.ts", arg: made.delays, inputs: ["p", "q"], outputs: ["a", "b"] });
  if (made.cost !== undefined) {
    return subsystem(id, {
      blocks: [
        ...PORTS,
        block("cpu", "kernel", {
          init: "relay.ts",
          arg: made.cost,
          inputs: 1,
          outputs: 1,
          triggers: 1,
          triggerEdge: "either",
        }),
        block("x", "integrator"),
        block("k", "gain", { gain: 2 }),
        block("y", "scope"),
      ],
      wires: [
        "cpu.out1 > x.in",
        "x.out > cpu.in1",
        "x.out > cpu.trigger1",
        "x.out > y.in1",
        "cpu.out1 > a.in",
        "cpu.out1 > k.in",
        "k.out > b.in",
      ],
    });
  }
  const ids = made.members.map((_, index) => `m${index}`);
  const sources = ["p.out", "q.out", ...ids.flatMap((member) => [`${member}.a`, `${member}.b`])];
  const targets = ["a.in", "b.in", ...ids.flatMap((member) => [`${member}.p`, `${member}.q`])];
  return subsystem(id, {
    blocks: [...PORTS, ...made.members.map((member, index) => build(ids[index], member))],
    wires: made.wires.map(([from, to]) => `${sources[from % sources.length]} > ${targets[to % targets.length]}`),
    select: made.select.flatMap((index) => ids[index] ?? []),
  });
}

test("random nested models give one trace on either engine, and when the engines take turns", () => {
  let longest = 0;
  fc.assert(
    fc.property(diagram, fc.array(fc.integer({ min: 1, max: 7 }), { minLength: 1 }), (made, turns) => {
      const document = model({
        stopTime: 2,
        blocks: [build("top", made)],
        files: { "restless.ts": RESTLESS, "relay.ts": RELAY },
      });
      const options = { recordCauses: true };
      const flat = simulate(document, options);
      fc.pre(!flat.message.includes("form a ring"));
      expect(flat.message).toBe("");
      longest = Math.max(longest, flat.transitions);

      const hierarchical = simulate(document, { ...options, engine: "hierarchical" });
      const alternating = simulate(document, options, (simulation, collect) => {
        for (let turn = 0; !simulation.advance(turns[turn % turns.length]); turn++) {
          simulation.useEngine(turn % 2 === 0 ? "hierarchical" : "flat");
          collect();
        }
      });
      // The causes hold the number of the transition in which each job and each write happened.
      const trace = (results) => JSON.stringify([results, results.record.ofKind("causes")[0].columns]);
      expect(trace(hierarchical)).toBe(trace(flat));
      expect(trace(alternating)).toBe(trace(flat));
    }),
    { seed: 2, numRuns: 150 },
  );
  expect(longest).toBeGreaterThan(500);
});

test("generator, buffer and processor exchange the textbook's messages", () => {
  const { model: document, folder } = loadModelFile("public/examples/generator-buffer-processor/model.tickloom.json");
  const name = (end) => (end === "root" ? end : (end.path.at(-1) ?? "top"));
  const messages: string[] = [];
  const rows: unknown[] = [];
  simulate(document, { readFile: folderReader(folder), stopTime: 4 }, (simulation) => {
    simulation.useEngine("hierarchical", ({ kind, from, to, time, value }) => {
      messages.push(`${name(from)} → ${name(to)} (${kind}, ${toSeconds(time)})${value ? ` ${value}` : ""}`);
      if (to === "root")
        rows.push([
          toSeconds(simulation.clock.now),
          ...simulation.atomics.map(({ nextTime }) => toSeconds(nextTime)),
          toSeconds(time),
        ]);
    });
    simulation.advance();
  });

  // t; tN of GEN, BUF and PROC; and what the root gets.
  expect(rows).toEqual([
    [1, 2, 3, Infinity, 2],
    [2, 4, 3, Infinity, 3],
    [3, 4, 4, 4, 4],
    [4, 6, 4, 4, 4],
    [4, 6, 7, 4, 4],
    [4, 6, 7, 6, 6],
  ]);
  expect(messages.slice(0, 9)).toEqual([
    "root → top (*, 1)",
    "top → GEN (*, 1)",
    "GEN → top (y, 1) 1",
    "top → B+P (x, 1) 1",
    "B+P → BUF (x, 1) 1",
    "BUF → B+P (done, 3)",
    "B+P → top (done, 3)",
    "GEN → top (done, 2)",
    "top → root (done, 2)",
  ]);
  expect(messages.slice(-6)).toEqual([
    "B+P → PROC (*, 4)",
    "PROC → B+P (y, 4) 1",
    "B+P → top (y, 4) 1",
    "PROC → B+P (done, 6)",
    "B+P → top (done, 6)",
    "top → root (done, 6)",
  ]);
});

test("a signal that the diagram passes through borders and stateless blocks travels by real couplings", () => {
  const document = model({
    blocks: [
      subsystem("left", {
        blocks: [block("u", "step", { time: 0.5 }), block("o", "outport")],
        wires: ["u.out > o.in"],
      }),
      block("k", "gain", { gain: 2 }),
      subsystem("right", { blocks: [block("i", "inport"), block("x", "integrator")], wires: ["i.out > x.in"] }),
    ],
    wires: ["left.o > k.in", "k.out > right.i"],
  });
  const route: string[] = [];
  finish(document, {}, (simulation) => {
    simulation.useEngine(
      "hierarchical",
      ({ kind, to }) => void ((kind === "x" || kind === "y") && route.push(`${kind} ${nameOf(to)}`)),
    );
    simulation.advance();
  });
  expect(route).toEqual(["y left", "y ", "x right", "x right/x (solver)"]);
});

test("a model whose times are tampered with is reported as a fault of the engine, with all three times", () => {
  const document = model({ blocks: [block("u", "step", { time: 0.5 })] });
  const { message } = simulate(document, { engine: "hierarchical" }, (simulation) => {
    simulation.advance(1);
    simulation.atomics[0].nextTime = 7e11;
    simulation.advance();
  });
  expect(message).toMatch(/^u, t = 0.5 s: .*\(\*, 0.5 s\).*tL = 0 s and tN = 0.7 s/);
});
