import { describe, expect, test } from "vitest";
import { network, radio, runModel, runNetwork, wire, WIRES } from "../../support/network";
import { block, subsystem } from "../../support/simulate";

const step = (id, time, params = {}) => block(id, "step", { time: time / 1e6, ...params });
const constant = (id, value) => block(id, "constant", { value });
const sender = (params = {}) => block("tx", "send", { receiver: 2, length: 100, ...params });

describe("the send block", () => {
  const timesFor = (triggerEdge, trigger) =>
    runNetwork(wire("can"), [null, ""], {
      stopTime: 0.0019,
      blocks: [trigger, sender({ triggerEdge })],
      wires: ["on.out > tx.trigger"],
    }).startsOf(1);

  test("sends at each edge of its kind, and the value at time 0 is none", () => {
    const pulse = block("on", "pulse", { period: 0.001, duty: 0.5 });
    expect(timesFor("rising", pulse)).toEqual([1000]);
    expect(timesFor("falling", pulse)).toEqual([500, 1500]);
    expect(timesFor("either", pulse)).toEqual([500, 1000, 1500]);
    expect(timesFor("either", constant("on", -1))).toEqual([]);
  });

  test("takes no edge from what code writes at time 0, but takes a later one in its instant", () => {
    const { got } = runNetwork(
      wire("can"),
      [null, `at(0, () => tt.analogOut(1, 1)); at(500, () => tt.analogOut(1, -1));`],
      {
        kernels: { 2: { outputs: 1 } },
        blocks: [sender({ triggerEdge: "either" })],
        wires: ["n2.out1 > tx.trigger", "n2.out1 > tx.data"],
      },
    );
    expect(got).toEqual([[600, 2, -1]]);
  });

  test("finds the crossing of a continuous trigger", () => {
    const { messages } = runNetwork(wire("can"), [null, ""], {
      blocks: [constant("slope", 4), block("ramp", "integrator", { initial: -1 }), sender()],
      wires: ["slope.out > ramp.in", "ramp.out > tx.trigger"],
    });
    expect(messages.map(({ timestamp }) => timestamp)).toEqual([expect.closeTo(0.25, 9)]);
  });

  test("reads wired fields at the edge, and takes a negative length as 0", () => {
    const { table } = runNetwork(wire("can"), [null, "", ""], {
      blocks: [step("on", 100), step("three", 100, { after: 3 }), constant("minus", -8), sender()],
      wires: [
        "on.out > tx.trigger",
        "three.out > tx.receiver",
        "three.out > tx.priority",
        "three.out > tx.messageId",
        "minus.out > tx.length",
      ],
    });
    expect(table.message(0)).toMatchObject({ receiver: 3, priority: 3, id: 3, bits: 0 });
  });
});

describe("the receive block", () => {
  test("holds all the fields, which are 0 before the first message", () => {
    const fields = ["data", "sender", "timestamp", "length", "priority", "signalPower", "messageId", "trigger"];
    const read = `note([1, 2, 3, 4, 5, 6, 7, 8].map((port) => tt.analogIn(port)))`;
    const { notes } = runNetwork(
      radio(),
      [`send(1000, 2, 8.5, 42, 0.5, 9); at(1340, () => ${read}); at(1341, () => ${read});`, null],
      {
        kernels: { 1: { inputs: 8 } },
        blocks: [block("rx", "receive", { node: 2 })],
        wires: fields.map((field, index) => `rx.${field} > n1.in${index + 1}`),
      },
    );
    expect(notes).toEqual([
      [0, 0, 0, 0, 0, 0, 0, 0],
      [42, 1, 0.001, 8, 0.5, 20, 9, 1],
    ]);
  });

  const relayed = (bodies, width) =>
    runNetwork(wire("fdma", { bandwidths: [0.2, 0.2, 0.2, 0.2, 0.2] }), [...bodies, null, ""], {
      blocks: [block("rx", "receive", { node: 4, width }), sender({ node: 4, receiver: 5, triggerEdge: "either" })],
      wires: ["rx.data > tx.data", "rx.trigger > tx.trigger"],
    });

  test("forwards, through a send block and in the same instant, each of the messages that come together", () => {
    const { messages } = relayed(Array(3).fill(`send(0, 4, 100, [arg, 7]);`), 2);
    expect(messages.map(({ time, data, timestamp }) => [time, data, timestamp])).toEqual([
      [1000, [1, 7], 0.0005],
      [1500, [2, 7], 0.0005],
      [2000, [3, 7], 0.0005],
    ]);
  });

  test("drops data of another width with a warning, and still turns its trigger", () => {
    const { got, results } = relayed([`send(0, 4, 100, 5); send(0, 4, 100, [1, 2]);`, null, null], 1);
    expect(got.map(([, , data]) => data)).toEqual([5, 5]);
    expect(results.console.map(([, path, text]) => `${path}: ${text}`)).toContainEqual(
      expect.stringMatching(/^rx: .*from node 1 is dropped.*not 1 number.*width/),
    );
  });
});

describe("the order and nesting of blocks", () => {
  const body = `for (let k = 0; k < 5; k++) send(k * 3000, arg % 3 + 1, 200, k); reply = ({ data, sender }) => data < 9 && tt.sendMsg(sender, 10 + data, 100);`;
  const media = {
    ethernet: WIRES.ethernet,
    fdma: WIRES.fdma,
    wifi: radio(),
    zigbee: radio({ protocol: "802.15.4", minBackoffExponent: 3 }),
  };

  test.each(Object.keys(media))("change nothing on %s", (name) => {
    const plain = network({ ...media[name], lossProbability: 0.2 }, [body, body, body]);
    const [net, n1, n2, n3] = plain.blocks;
    const nested = { ...plain, blocks: [subsystem("a", { blocks: [n3, subsystem("b", { blocks: [n2] })] }), n1, net] };
    const { transmissions } = runModel(plain);
    expect(transmissions.length).toBeGreaterThan(20);
    expect(runModel(nested).transmissions).toEqual(transmissions);
  });
});

describe("position blocks", () => {
  const FILES = {
    "loss.ts": `export default (watts, from, x1, y1, to, x2, y2, time, h1, h2) => (console.log("note " + JSON.stringify([x2, y2, h2])), 0);`,
  };
  const position = (id, params) => block(id, "position", params);
  const receiver = (id, node) => block(id, "receive", { node });
  /** Where the nodes from 2 on are, as [x, y, heading]. */
  const places = (nodes, blocks, { params = {}, wires = [] } = {}) =>
    runNetwork(radio({ pathLoss: "loss.ts", ...params }), [`send(1000, 0, 8);`, ...Array(nodes - 1).fill(null)], {
      blocks,
      wires,
      files: FILES,
    }).notes;

  test("the nearest wins, and one that names a block is nearer than one beside it", () => {
    const inner = subsystem("inner", {
      blocks: [
        position("all", { x: 2 }),
        position("one", { x: 3, y: 4, heading: 1, block: "d" }),
        receiver("c", 3),
        receiver("d", 4),
      ],
    });
    const outer = subsystem("outer", {
      blocks: [position("all", { x: 1 }), subsystem("bare", { blocks: [receiver("b", 2)] }), inner],
    });
    expect(places(5, [outer])).toEqual([
      [1, 0, 0],
      [2, 0, 0],
      [3, 4, 1],
      [0, 0, 0],
    ]);
  });

  test("each numbered copy has its own", () => {
    const copies = {
      ...subsystem("mote", { blocks: [position("at", { x: "=10 * index" }), receiver("rx", "=index + 1")] }),
      params: { count: 3 },
    };
    expect(places(4, [copies])).toEqual([
      [10, 0, 0],
      [20, 0, 0],
      [30, 0, 0],
    ]);
  });

  test("it comes before the network's inputs, and those before its positions", () => {
    const blocks = [constant("xs", [0, 20, 30]), receiver("rx", 2), position("at", { x: 7, y: 8, block: "rx" })];
    const params = {
      positions: [
        [0, 0],
        [1, 2],
        [3, 4],
      ],
    };
    expect(places(3, blocks, { params, wires: ["xs.out > net.x"] })).toEqual([
      [7, 8, 0],
      [30, 4, 0],
    ]);
  });

  test("its inputs are added to its params, and read when a frame starts", () => {
    const blocks = [block("time", "clock"), receiver("rx", 2), position("at", { y: 5, block: "rx" })];
    expect(places(2, blocks, { wires: ["time.out > at.y"] })).toEqual([[0, 5.001, 0]]);
  });
});
