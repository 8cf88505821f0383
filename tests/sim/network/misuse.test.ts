import { expect, test } from "vitest";
import { network, radio, runNetwork, wire, WIRES } from "../../support/network";
import { block, simulate } from "../../support/simulate";

function failure(...args) {
  const { status, message } = simulate(network(...args));
  expect(status).toBe("failed");
  return message;
}

test.each([
  [`tt.sendMsg(4, 0, 8)`, /receiver is 4, but network 1 has the nodes 1 to 3. Name one of those, or 0/],
  [`tt.sendMsg(-1, 0, 8)`, /receiver is -1, but/],
  [`tt.sendMsg(1.5, 0, 8)`, /receiver is 1.5, but/],
  [`tt.sendMsg("2", 0, 8)`, /receiver is "2". It must be a number/],
  [`tt.sendMsg([1, 2, 3], 0, 8)`, /It must be a node, or \[network, node\]/],
  [`tt.sendMsg([2, 1], 0, 8)`, /names network 2, but the kernel is on network 1. Change the number/],
  [`tt.sendMsg(2, 0)`, /length in bits is .*It must be a finite number/],
  [`tt.sendMsg(2, 0, -0.5)`, /length in bits is -0.5. It must be a number, 0 or more/],
  [`tt.sendMsg(2, 0, 8, NaN)`, /priority is NaN. It must be a number/],
  [`tt.sendMsg(2, 0, 8, 0, 1.5)`, /id is 1.5. It must be a whole number, 0 or more/],
  [`tt.getMsg(2)`, /tt.getMsg names network 2/],
  [`tt.getOutcome("1")`, /tt.getOutcome names network "1"/],
  [`tt.discardUnsentMessages(2)`, /tt.discardUnsentMessages names network 2/],
  [`set("predelay", -1)`, /predelay is -1. It must be a number, 0 or more/],
  [`set(1, "postdelay", Infinity)`, /postdelay is Infinity. It must be a finite number/],
  [`set("transmitpower")`, /transmit power is .*It must be a finite number/],
  [`set("staticsegment", 2)`, /"staticsegment" is 2. It must be a whole number from 0 to 1/],
  [`tt.ultrasoundPing()`, /network 1, which is wired. Name an ultrasound network/],
  [`tt.attachNetworkHandler("rx")`, /messages of network 1 already go to "rx". Call .* once/],
  [`noteOutcomes(); tt.attachOutcomeHandler(1, "rx")`, /outcomes of network 1 already go to "told"/],
  [`tt.attachOutcomeHandler("rxx")`, /"rxx".*Did you mean "rx"/],
])("%s is an error, with its place", (call, expected) => {
  const message = failure(wire("can"), [`at(5, () => { ${call}; });`, null, null]);
  expect(message).toMatch(/^n1, task "at0", n1\.ts:2, t = 0.000005 s: /);
  expect(message).toMatch(expected);
});

test.each([
  [wire("can", { frameFormat: "standard" }), `2, 0, 65`, /65 bits, but a CAN frame holds 64. Split it/],
  [WIRES.profinet, `0, 0, 8`, /NRT message for all nodes. Name another node/],
  [WIRES.profinet, `1, 0, 8`, /NRT message from a node to itself/],
  [
    {
      ...WIRES.profinet,
      nodeGraph: [
        [1, 2, 2],
        [1, 2, 1],
        [2, 2, 3],
      ],
    },
    `3, 0, 8`,
    /no route from node 1 to node 3. Correct its column 3/,
  ],
  [
    {
      ...WIRES.profinet,
      nodeGraph: [
        [1, 2, 2],
        [1, 2, 0],
        [2, 2, 3],
      ],
    },
    `3, 0, 8`,
    /no route from node 1 to node 3/,
  ],
])("a protocol refuses what it cannot carry: %j", (params, args, expected) => {
  expect(failure(params, [`tt.sendMsg(${args});`, null, null])).toMatch(new RegExp(`n1\\.ts:2.*${expected.source}`));
});

test("a kernel on no network is told to join one", () => {
  expect(failure(wire("can"), [""], { kernels: { 1: { networks: [] } } })).toMatch(
    /^n1, n1\.ts:1.*on no network. Join it to one/,
  );
});

test("among several networks, three primitives take an omitted one for number 1 and the others refuse", () => {
  const run = (call) =>
    simulate(
      network(wire("can"), [""], {
        kernels: {
          1: {
            networks: [
              [2, 1],
              [1, 1],
            ],
          },
        },
        blocks: [block("other", "network", { number: 2 })],
        files: { "n1.ts": `export default (tt) => { tt.initKernel("prioFP"); ${call}; }` },
      }),
    );
  expect(run(`tt.sendMsg(1, 0, 8)`).message).toMatch(
    /names no network, .* networks 2, 1. Name one first, as in tt.sendMsg\(\[2, receiver\]/,
  );
  expect(run(`tt.getMsg()`).message).toMatch(/tt.getMsg names no network/);
  expect(run(`tt.attachNetworkHandler("x")`).message).toMatch(/tt.attachNetworkHandler names no network/);
  expect(run(`tt.ultrasoundPing()`).message).toMatch(/network 1, which is wired/);
  const { console } = run(
    `tt.setNetworkParameter("predelay", 1); tt.sendMsg([1, 1], 0, 8); console.log(tt.discardUnsentMessages())`,
  );
  expect(console).toEqual([[0, "n1", "1"]]);
});

test("an unknown network parameter is only a warning", () => {
  const { results } = runNetwork(wire("can"), [`set("preDelay", 1);`]);
  expect(results.console[0][2]).toMatch(/no network parameter "preDelay".*Did you mean "predelay"/);
});

test.each(["-1", "NaN", "Infinity", "undefined", '"1"'])(
  "a path-loss function that returns %s is an error",
  (level) => {
    const files = { "loss.ts": `export default () => ${level};` };
    expect(failure(radio({ pathLoss: "loss.ts" }), [`send(100, 2, 8);`, null], { files })).toMatch(
      /^net, loss\.ts, t = 0.0001 s: The path-loss function returns .* from node 1 to node 2. Return the watts/,
    );
  },
);

const NOT_FINITE = [block("huge", "constant", { value: 1e308 }), block("bad", "gain", { gain: 10 })];

test("a node that is nowhere is an error", () => {
  const blocks = [...NOT_FINITE, block("at", "position", { block: "n2" })];
  expect(
    failure(radio(), [`send(100, 2, 8);`, ""], { blocks, wires: ["huge.out > bad.in", "bad.out > at.x"] }),
  ).toMatch(/^net, t = 0.0001 s: Node 2 is at \(Infinity, 0\).*Look at the signals/);
});

test.each([
  [{ receiver: 3 }, [], /receiver is 3, but network 1 has the nodes 1 to 2/],
  [{}, ["bad.out > tx.length"], /"length" is Infinity at an edge. It must be a finite number/],
])("a send block's bad field is an error at its edge: %j %j", (params, wires, expected) => {
  const blocks = [...NOT_FINITE, block("on", "step", { time: 0.5 }), block("tx", "send", params)];
  const message = failure(wire("can"), [null, null], {
    blocks,
    wires: ["huge.out > bad.in", "on.out > tx.trigger", ...wires],
  });
  expect(message).toMatch(new RegExp(`^tx, t = 0.5 s: .*${expected.source}`));
});
