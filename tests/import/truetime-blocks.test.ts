import { describe, expect, test } from "vitest";
import { importModel } from "../../src/import";
import { finish } from "../support/simulate";
import { block, folderOf, line, reference, simulinkFile, subsystem } from "../support/simulink";

const truetime = (kind, name, parameters = {}) => reference(`truetime/TrueTime ${kind}`, name, parameters);
const kernel = (name, parameters = {}) =>
  truetime("Kernel", name, { sfun: "idle", ninputsoutputs: "[0 0]", schedoutput: "off", ...parameters });
const step = (name, time, from = 0, to = 1) => block("Step", name, { Time: time, Before: from, After: to });
const constant = (name, value) => block("Constant", name, { Value: value });

const initFile = (name, body = "") => ({ [`${name}.m`]: `function ${name}\nttInitKernel('prioFP');\n${body}` });
/** A code function of one segment, which takes no time. */
const codeFile = (name, body) => ({ [`${name}.m`]: `function [time, data] = ${name}(~, data)\n${body}\ntime = -1;` });
const COMMON = { ...initFile("idle"), ...codeFile("mark", "ttAnalogOut(1, 1);") };

function imported({ blocks, lines = [], before = "", files = {}, layout = "new slx" }) {
  const diagram = simulinkFile({ blocks, lines, stopTime: "1", parameters: { InitFcn: before } }, layout);
  const { model, entries } = importModel(folderOf({ "d.slx": diagram, ...COMMON, ...files }), { diagram: "d.slx" });
  const told = (wanted) => entries.filter(({ outcome }) => outcome === wanted).map(({ cause }) => cause);
  return {
    model,
    refusals: told("refused"),
    notices: told("notice"),
    find: (id) => model.blocks.find((each) => each.id === id),
    wires: (model.wires ?? []).map(({ from, to }) => `${from} > ${to}`).sort(),
    run() {
      expect(told("refused")).toEqual([]);
      return finish(model);
    },
  };
}

/** The rows of a recorded signal in which its first column has changed, from 0 at first. */
const changes = (rows) => rows.filter(([, value], at) => value !== (rows[at - 1]?.[1] ?? 0));
const near = (rows) => rows.map((row) => row.map((value) => expect.closeTo(value, 9)));

describe("the kernel", () => {
  test("keeps the author's expressions, also within a pair", () => {
    const parameters = { args: "2 * n", ninputsoutputs: "[n, 1]", nwnodenbr: "n", clockoffsetdrift: "quartz" };
    const { find } = imported({ blocks: [kernel("K", parameters)], before: "n = 2; quartz = [0.5; 0.01];" });
    expect(find("K").params).toMatchObject({
      init: "idle.m",
      arg: { matlab: "2 * n" },
      inputs: { matlab: "n" },
      outputs: 1,
      networks: [[1, { matlab: "n" }]],
      clockOffset: { matlab: "quartz(1)" },
      clockDrift: { matlab: "quartz(2)" },
    });
  });

  test.each(["[0.25 1]", "[1 - 0.75, 1]", "[c 1] / 1", "[c; 1]"])("takes its clock from %s", (clockoffsetdrift) => {
    const files = initFile("start", "ttCreateTask('t', 1, 1, 'mark');");
    const blocks = [kernel("K", { sfun: "start", ninputsoutputs: "[0 1]", clockoffsetdrift }), block("Scope", "y")];
    const { signals } = imported({ blocks, lines: [line("K", "y")], before: "c = 0.25;", files }).run();
    // The clock reads 0.25 + 2t.
    expect(changes(signals.y)).toEqual([[0.375, 1]]);
  });

  test.each([
    [{ ninputsoutputs: "[2 1]", ntriggers: 1, schedoutput: "on" }, 3, 3],
    [{ ntriggers: 1 }, 2, 1],
    [{}, 1, 1],
  ])("numbers only the ports that %o gives it", (parameters, input, output) => {
    const { wires } = imported({
      blocks: [kernel("K", { ...parameters, battery: "on", poweroutput: "on" }), truetime("Battery", "B")],
      lines: [line("B", ["K", input]), line(["K", output], "B")],
    });
    expect(wires).toEqual(["B.energy > K.energy", "K.power > B.power"]);
  });

  test("reads and writes vectors, and its triggers fall by default", () => {
    const { run, model } = imported({
      blocks: [
        constant("u", "[3 4]"),
        step("edge", 0.5, 1, 0),
        kernel("K", { sfun: "start", ninputsoutputs: "[2 2]", ntriggers: 1 }),
        block("Scope", "y"),
      ],
      lines: [line("u", "K"), line("edge", ["K", 2]), line("K", "y")],
      files: {
        ...initFile("start", "ttCreateHandler('h', 1, 'swap');\nttAttachTriggerHandler(1, 'h');"),
        ...codeFile("swap", "ttAnalogOut(1, ttAnalogIn(2));\nttAnalogOut(2, ttAnalogIn(1));"),
      },
    });
    expect(model.blocks).toHaveLength(4);
    expect(changes(run().signals.y)).toEqual([[0.5, 4, 3]]);
  });

  test("drains a battery together with another", () => {
    const files = {
      "draw.m": "function draw(watts)\nttInitKernel('prioFP');\nttSetKernelParameter('energyconsumption', watts);",
    };
    const drawing = (name, args) => kernel(name, { sfun: "draw", args, poweroutput: "on" });
    const blocks = [
      drawing("A", 1),
      drawing("B", 2),
      block("Mux", "m", { Inputs: 2 }),
      truetime("Battery", "cell", { energy: 10 }),
    ];
    const lines = [line("A", "m"), line("B", ["m", 2]), line("m", "cell"), line("cell", "y")];
    const { signals } = imported({ blocks: [...blocks, block("Scope", "y")], lines, files }).run();
    expect([signals.y.at(-1)]).toEqual(near([[1, 7]]));
  });

  test("with its energy input open, says that it runs on mains", () => {
    expect(imported({ blocks: [kernel("K", { battery: "on" })] }).notices).toContainEqual(
      expect.stringContaining("mains"),
    );
  });
});

/** Node 1 sends 7 to node 2 at 0.1 s, in 1000 bits. Gives the arrivals. */
function arrivals(network, { send = {}, blocks = [], lines = [], ...rest } = {}) {
  const { signals } = imported({
    blocks: [
      network,
      constant("data", 7),
      step("edge", 0.1, 1, 0),
      truetime("Send", "S", { nwnbr: 1, sender: 1, receiver: 2, ...send }),
      truetime("Receive", "R", { nwnbr: 1, receiver: 2 }),
      block("Scope", "y"),
      ...blocks,
    ],
    lines: [line("data", "S"), line("edge", ["S", 2]), line("R", "y"), ...lines],
    ...rest,
  }).run();
  return changes(signals.y);
}

describe("a wired network", () => {
  const STALE = Object.fromEntries(
    "bandwidths slotsize schedule memsize buftype overflow dynSchedule miniSlotSize NIT sync irtSchedule nrtLength nodeGraph"
      .split(" ")
      .map((name) => [name, "gone("]),
  );
  const SWITCH = { memsize: 8000, buftype: "Symmetric output buffers", overflow: "Drop" };
  const FLEXRAY = { slotsize: 1500, schedule: "[2 1]", dynSchedule: "[2 1 1 1]", miniSlotSize: 400, NIT: 1400 };
  const ALL_STATIC = { ...FLEXRAY, schedule: "[1 2]", dynSchedule: 0, miniSlotSize: 0, NIT: 0 };
  const PROFINET = { ...SWITCH, sync: 1000, nrtLength: 5000, nodeGraph: "[1 2; 1 2]" };

  // At 100 kbit/s, 100 bits are a millisecond.
  test.each([
    ["CSMA/CD (Ethernet)", 0.11, {}, {}],
    ["CSMA/AMP (CAN)", 0.112, { minsize: 1200 }, {}],
    // The token is at node 1 every 6 ms.
    ["Round Robin", 0.112, { minsize: 300 }, {}],
    ["FDMA", 0.14, { bandwidths: "[0.25; 0.75]" }, {}],
    // Node 1 has 105–110 and 115–120 ms.
    ["TDMA", 0.12, { slotsize: 500, schedule: "[2; 1]" }, {}],
    ["Switched Ethernet", 0.12, SWITCH, {}],
    ["Switched Ethernet", "no time", { ...SWITCH, memsize: 1500 }, {}],
    // A cycle is 60 ms. Node 1's slot begins 15 ms into it, and its three minislots 34 ms.
    ["FlexRay", 0.145, FLEXRAY, { dynamicSegment: "off" }],
    ["FlexRay", 0.166, FLEXRAY, { dynamicSegment: "on" }],
    // A cycle is 30 ms, and at 100 ms node 1's slot has only 5 left.
    ["FlexRay", 0.13, ALL_STATIC, { dynamicSegment: "off" }],
    // A cycle is 60 ms, whose NRT phase lasts from 70 to 120.
    ["PROFINET", 0.11, { ...PROFINET, irtSchedule: 0 }, {}],
    // A cycle is 65 ms, and the row of the third acts at 130 + 10 + 2.
    ["PROFINET", 0.145, { ...PROFINET, irtSchedule: "[4 1 2 0.002 0.003]" }, { msgID: 4 }],
  ])("%s delivers at %s", (nwtype, time, own, send) => {
    const network = truetime("Network", "N", { ...STALE, nwtype, nnodes: 2, rate: "1e5", minsize: 64, ...own });
    expect(arrivals(network, { send })).toEqual(time === "no time" ? [] : near([[time, 7]]));
  });

  test("keeps its number, its loss and its order of queues", () => {
    const network = truetime("Network", "N", { nwnbr: 3, lossprob: "p", QSortMode: "Priority" });
    const { params } = imported({ blocks: [network], before: "p = 0.1;" }).find("N");
    expect(params).toMatchObject({ number: 3, lossProbability: { matlab: "p" }, queueOrder: "priority" });
  });

  test("may have empty nodes, and a receiver of 0 is all", () => {
    expect(arrivals(truetime("Network", "N", { nnodes: 9 }), { send: { receiver: 0 } })).toEqual(near([[0.1001, 7]]));
  });
});

describe("send and receive", () => {
  test("have a port for each field that is asked for, in TrueTime's order", () => {
    const sources = ["recsource", "lengthsource", "priosource", "msgIDsource"].map((name) => [name, "external"]);
    const outputs = "sender length priority timestamp signalpower msgID"
      .split(" ")
      .map((name) => [`${name}output`, "on"]);
    const { signals } = imported({
      blocks: [
        truetime("Network", "N", { nnodes: 4 }),
        constant("data", "[7 8]"),
        step("edge", 0.1),
        ...[2, 2000, 5, 6].map((value, at) => constant(`field${at}`, value)),
        truetime("Send", "S", {
          sender: 3,
          receiver: "gone",
          trigger: "rising",
          indim: 2,
          ...Object.fromEntries(sources),
        }),
        truetime("Receive", "R", { receiver: 2, outdim: 2, ...Object.fromEntries(outputs) }),
        block("Scope", "y", { NumInputPorts: 8 }),
      ],
      lines: [
        ...["data", "edge", "field0", "field1", "field2", "field3"].map((from, at) => line(from, ["S", at + 1])),
        ...Array.from({ length: 8 }, (_, at) => line(["R", at + 1], ["y", at + 1])),
      ],
    }).run();
    expect(changes(signals.y)).toEqual(near([[0.1002, 7, 8, 1, 3, 2000, 5, 0.1, 0, 6]]));
  });

  test("exchange columns with a kernel, and a scalar is spread to the width", () => {
    const { signals } = imported({
      blocks: [
        truetime("Network", "N", { nnodes: 3, nwtype: "CSMA/AMP (CAN)" }),
        constant("data", 1),
        step("edge", 0.1, 1, 0),
        truetime("Send", "S", { sender: 1, receiver: 2, indim: 2 }),
        kernel("K", { sfun: "start", nwnodenbr: 2 }),
        truetime("Receive", "R", { receiver: 3, outdim: 2 }),
        block("Scope", "y"),
      ],
      lines: [line("data", "S"), line("edge", ["S", 2]), line("R", "y")],
      files: {
        ...initFile("start", "ttCreateHandler('h', 1, 'relay');\nttAttachNetworkHandler('h');"),
        ...codeFile("relay", "ttSendMsg(3, [1 2; 3 4] * ttGetMsg, 1000);"),
      },
    }).run();
    expect(changes(signals.y)).toEqual(near([[0.1002, 3, 7]]));
  });
});

describe("a wireless network", () => {
  const radio = (parameters = {}) => truetime("Wireless\n Network", "N", { nnodes: 2, rate: "1e5", ...parameters });
  const apart = (metres) => ({
    blocks: [constant("x", `[0 ${metres}]`), block("Ground", "ground")],
    lines: [line("x", "N"), line("ground", ["N", 2])],
  });

  // With the defaults, the reach is 10^(68 / 35) − 1 = 86.67 m.
  test.each(["802.11b (WLAN)", "802.15.4 (ZigBee)"])("%s reaches 86 m and not 87, and needs no places", (nwtype) => {
    expect(arrivals(radio({ nwtype }), apart(86))).toEqual(near([[0.11, 7]]));
    expect(arrivals(radio({ nwtype }), apart(87))).toEqual([]);
    expect(arrivals(radio({ nwtype }))).toEqual(near([[0.11, 7]]));
  });

  test("calls the author's path loss, with nodes from 0", () => {
    const files = {
      "fade.m": "function power = fade(sent, from, x1, y1, to, x2, y2, time)\npower = sent * (from == 0 && to == 1);",
    };
    const network = radio({ use_pathloss_function: "custom", pathloss_function: "fade", pathloss: "gone" });
    expect(arrivals(network, { ...apart(1000), files })).toEqual(near([[0.11, 7]]));
  });

  test.each([
    [{ poweroutput: "on" }, 2],
    [{ poweroutput: "on", scheduleoutput: "off" }, 1],
  ])("with %o has the power on output %i", (parameters, port) => {
    const { wires } = imported({ blocks: [radio(parameters), block("Scope", "y")], lines: [line(["N", port], "y")] });
    expect(wires).toEqual(["N.power > y.in1"]);
  });
});

test("a ping of 1 ms at 0.1 s is heard 3.44 m away at 0.111 s", () => {
  const files = {
    ...initFile("pinger", "ttCreateTask('t', 0.1, 1, 'ping');"),
    ...codeFile("ping", "ttUltrasoundPing;"),
    ...initFile("hearer", "ttCreateHandler('h', 1, 'mark');\nttAttachNetworkHandler('h');"),
  };
  const blocks = [
    truetime("Ultrasound\nNetwork", "N", { nnodes: 2 }),
    constant("x", "[0 3.44]"),
    kernel("A", { sfun: "pinger", nwnodenbr: 1 }),
    kernel("B", { sfun: "hearer", nwnodenbr: "[1 2]", ninputsoutputs: "[0 1]" }),
    block("Scope", "y"),
  ];
  const { signals } = imported({ blocks, lines: [line("x", "N"), line("B", "y")], files }).run();
  expect(changes(signals.y)).toEqual(near([[0.111, 1]]));
});

describe("a broken link", () => {
  const INSIDE = { blocks: [block("Inport", "in"), block("S-Function", "s"), block("Outport", "out")] };
  const broken = (parameters) => subsystem("B", INSIDE, { parameters, initialization: "error('not run')" });
  const literal = (value) => ({ value, isEvaluated: false });

  test.each([
    ["kernel", { sfun: literal("idle"), args: "[]", ninputsoutputs: "[1 1]" }],
    ["network", { nwtype: literal("TDMA"), nwnbr: "1", nnodes: "2" }],
    ["wireless", { nwtype: literal("802.11b (WLAN)"), nwnbr: "1", nnodes: "2", transpower: "0" }],
    ["ultrasound", { nwnbr: "1", nnodes: "2", speedofsound: "340" }],
    ["battery", { energy: "5" }],
    ["send", { nwnbr: "1", sender: "1", receiver: "2", indim: "1" }],
    ["receive", { nwnbr: "1", receiver: "2", outdim: "1" }],
  ])("is known for a %s by its mask", (type, parameters) => {
    for (const layout of ["new slx", "mdl text"])
      expect(imported({ blocks: [broken(parameters)], layout }).find("B").type).toBe(type);
  });

  test("is not an author's mask that hands the same names down", () => {
    const inside = { blocks: [truetime("Network", "N", { nwnbr: "nwnbr", nnodes: "nnodes" })] };
    const own = subsystem("B", inside, { parameters: { nwtype: "1", nwnbr: "1", nnodes: "2" } });
    expect(imported({ blocks: [own] }).find("B").type).toBe("subsystem");
  });
});

describe("TrueTime 1.5", () => {
  const old = (name, sfun, args = "0") => truetime("Kernel", name, { sfun, args, clockdrift: 0, clockoffset: 0 });
  const FILES = {
    "first.m": `function first
      global net
      net = 4;
      ttInitKernel(1, 0, 'prioFP');
      ttCreateInterruptHandler('moved', 1, 'tell');
      ttCreateExternalTrigger('moved', 0.25);
      ttCreateInterruptHandler('deaf', 1, 'show');
      ttInitNetwork(net, 1, 'deaf');`,
    "second.m": `function second(node)
      global net
      ttInitKernel(0, 1, 'prioFP');
      ttCreateInterruptHandler('heard', 1, 'show');
      ttInitNetwork(net, node, 'heard');`,
    ...codeFile("tell", "ttSendMsg([4 2], ttAnalogIn(1), 1000);"),
    ...codeFile("show", "ttAnalogOut(1, ttGetMsg);"),
  };

  test.each([
    ["Network", {}],
    ["Wireless\n Network", { use_pathloss_function: "off" }],
  ])("takes ports and nodes from the code, and drops the wires to a %j", (kind, parameters) => {
    const { run, wires } = imported({
      blocks: [
        block("Clock", "t"),
        old("A", "first"),
        old("B", "second", "2"),
        block("Mux", "m", { Inputs: 2 }),
        truetime(kind, "N", { nwnbr: 4, nnodes: 2, rate: "1e5", ...parameters }),
        block("Demux", "d", { Outputs: 2 }),
        block("Scope", "y"),
        block("Scope", "schedules", { NumInputPorts: 3 }),
      ],
      lines: [
        line("t", "A", ["A", 2]),
        ...["A", "B"].flatMap((name, at) => [line([name, 2], ["m", at + 1]), line(["d", at + 1], [name, 3])]),
        line("m", "N"),
        line("N", "d"),
        line("B", "y"),
        line(["A", 3], ["schedules", 1]),
        line(["A", 4], ["schedules", 2]),
        line(["N", 2], ["schedules", 3]),
      ],
      files: FILES,
    });
    expect(wires).toEqual(["B.out > y.in1", "t.out > A.in", "t.out > A.trigger"]);
    // The clock moves by 0.1 every 0.1 s, and the latency lets every third through.
    expect(changes(run().signals.y)).toEqual(near([0.1, 0.4, 0.7].map((time) => [time + 0.01, time])));
  });

  test("its code runs in the block of 2.0", () => {
    const files = {
      "start.m": "function start\nttInitKernel(0, 1, 'prioFP');\nttCreatePeriodicTask('t', 0.5, 1, 1, 'mark');",
    };
    const blocks = [kernel("K", { sfun: "start", ninputsoutputs: "[0 1]" }), block("Scope", "y")];
    expect(changes(imported({ blocks, lines: [line("K", "y")], files }).run().signals.y)).toEqual([[0.5, 1]]);
  });

  test.each([
    ["code of 2.0", "ttInitKernel('prioFP'); missing;", /1\.5's, but start\.m does not tell/],
    [
      "a width that is no count",
      "ttInitKernel(1.5, 0, 'prioFP');",
      /inputs given to ttInitKernel is not a whole number/,
    ],
    ["code that fails", "ttInitKernel(1, 0, 'prioFP'); error('Out of order');", /Out of order/],
  ])("its block is refused with %s", (_, body, cause) => {
    const { refusals } = imported({ blocks: [old("K", "start")], files: { "start.m": `function start\n${body}` } });
    expect(refusals).toContainEqual(expect.stringMatching(cause));
  });

  test("its init may call the author's own function whose name starts with tt", () => {
    const files = {
      "start.m": "function start\nttInitKernel(ttWidth, 0, 'prioFP');",
      "ttWidth.m": "function n = ttWidth\nn = 3;",
    };
    expect(imported({ blocks: [old("K", "start")], files }).find("K").params.inputs).toBe(3);
  });
});

test.each([
  [kernel("X", { sfun: "fast" }), /C\+\+ \(fast\.cpp\)/],
  [kernel("X", { sfun: "built" }), /C\+\+ \(built\.mexw64\)/],
  [kernel("X", { sfun: "lost" }), /lost\.m, is not among the files/],
  [kernel("X", { ninputsoutputs: "3" }), /"ninputsoutputs" has 1 number/],
  [kernel("X", { nwnodenbr: "[1 2 3]" }), /"nwnodenbr" is 1 × 3/],
  [truetime("Network", "X", { nwtype: "NCM" }), /Network Code Machine/],
  [truetime("Wireless\n Network", "X", { nwtype: "NCM_WIRELESS" }), /Network Code Machine/],
  [reference("NCM/Create", "X"), /Network Code Machine/],
  [truetime("Network", "X", { nwtype: "Token Ring" }), /"Token Ring", which Tickloom does not have/],
])("obstacle %# leaves a placeholder", (sketch, cause) => {
  const { refusals, find } = imported({ blocks: [sketch], files: { "fast.cpp": "", "built.mexw64": "" } });
  expect([refusals, find("X").type]).toEqual([[expect.stringMatching(cause)], "placeholder"]);
});
