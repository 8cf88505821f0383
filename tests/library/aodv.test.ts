import { describe, expect, test } from "vitest";
import { loadModelFile } from "../../src/cli/load-model";
import { folderReader } from "../../src/cli/model-folder";
import { writeModel } from "../../src/model/write";
import { block, finish, model, simulate } from "../support/simulate";

/**
 * Kernels 1 to `count` that run AODV and then `body`, on a radio where `linked(a, b, t)` says who hears whom.
 * The body has `me`, `node`, `all` (every node's AODV), `at(time, who, action)` and `note(kind, …values)`.
 * Each frame that is sent and each message that is delivered is noted. `collects` is false to leave messages in the box.
 */
function network(count, body, { linked = "Math.abs(a - b) === 1", options = "", collects = true, ...rest } = {}) {
  const { stopTime = 10, seed = 1, radio = {}, helpers = "" } = rest;
  const numbers = Array.from({ length: count }, (_, index) => index + 1);
  return model({
    stopTime,
    settings: { seed },
    blocks: [
      block("radio", "wireless", { nodes: count, pathLoss: "links.ts", transmitPower: 20, ...radio }),
      ...numbers.map((me) => block(`n${me}`, "kernel", { init: "node.ts", arg: me, networks: [[1, me]] })),
    ],
    files: {
      "links.ts": `${helpers}
        export default (watts, a, x1, y1, b, x2, y2, t) => ((${linked}) ? watts / 1000 : 0);`,
      "node.ts": `import { aodv } from "tickloom";
        const all = [];
        export default function (tt, me) {
          tt.initKernel("prioFP");
          const note = (kind, ...values) => globalThis.aodvNotes?.push({ kind, me, time: tt.currentTime(), values });
          const at = (time, who, action) => {
            if (who !== me) return;
            tt.createHandler("at " + time, 0, () => (action(), -1));
            tt.createTimer("at " + time, time, "at " + time);
          };
          const sendMsg = (to, frame, bits) => (note(frame.aodv, to, frame, bits), tt.sendMsg(to, frame, bits));
          const node = (all[me] = aodv({ ...tt, sendMsg }, { node: me, ${options} }));
          if (${collects}) tt.createTask("collect", 0, Infinity, function* () { for (;;) note("got", yield* node.receive()); });
          ${body}
        }`,
    },
  });
}

const run = (...args: Parameters<typeof network>) => observe(network(...args));

function observe(document) {
  const notes = (globalThis.aodvNotes = []);
  finish(document);
  delete globalThis.aodvNotes;
  const noted = (kind, me?) => notes.filter((note) => note.kind === kind && (me === undefined || note.me === me));
  return {
    noted,
    seen: (kind) => noted(kind).map(({ values }) => values[0]),
    senders: (kind) => noted(kind).map(({ me }) => me),
    payloads: (me) => noted("got", me).map(({ values }) => values[0].payload),
  };
}

const gaps = (notes) => notes.slice(1).map(({ time }, index) => time - notes[index].time);
const range = (from, to) => Array.from({ length: to - from + 1 }, (_, index) => from + index);
function expectWithin(values, least, most) {
  expect(values.length).toBeGreaterThan(0);
  expect(values.filter((value) => !(value >= least && value <= most))).toEqual([]);
}

/** Node 1 sends the numbers from 0 to a node, every half second from 1.5 s. */
const stream = (to) =>
  `let serial = 0; if (me === 1) tt.createPeriodicTask("stream", 1.5, 0.5, () => (node.send(${to}, serial++, 32), -1));`;

describe("discovery", () => {
  test("a request floods a chain, the destination replies, and the data follows", () => {
    const { noted, seen, senders } = run(
      4,
      `at(0, 1, () => node.send(4, { a: 1 }, 40)); at(1, 1, () => note("route", node.routeTo(4)));
       at(1, 4, () => note("route", node.routeTo(1)));`,
    );
    expect([senders("RREQ"), senders("RREP"), senders("data")]).toEqual([
      [1, 2, 3],
      [4, 3, 2],
      [1, 2, 3],
    ]);
    expect(noted("RREQ").map(({ values }) => values[1].hops)).toEqual([0, 1, 2]);
    expect(noted("RREP")[0].values[1]).toMatchObject({ origin: 1, destination: 4, hops: 0, lifetime: 6 });
    expect(["RREQ", "RREP", "hello", "data"].map((kind) => noted(kind)[0].values[2])).toEqual([192, 160, 160, 104]);
    expect(seen("got")).toEqual([{ origin: 1, payload: { a: 1 }, hops: 3 }]);
    expect(seen("route")).toEqual([
      { nextHop: 2, hops: 3 },
      { nextHop: 3, hops: 3 },
    ]);
  });

  test("a node in the middle answers from its own route, with what is left of its life", () => {
    const { noted, payloads } = run(
      5,
      `at(0, 2, () => node.send(5, "first", 8)); at(2, 1, () => node.send(5, "second", 8));`,
    );
    const later = (kind) => noted(kind).filter(({ time }) => time > 2);
    expect([later("RREQ").length, later("RREP").map(({ me }) => me)]).toEqual([1, [2]]);
    expect(later("RREP")[0].values[1]).toMatchObject({ hops: 3, lifetime: expect.closeTo(4, 1) });
    expect(payloads(5)).toEqual(["first", "second"]);
  });

  test("each node repeats a request once, and the origin asks every 2.8 to 2.9 s", () => {
    const { noted, seen } = run(4, `at(0, 1, () => node.send(9, 0, 8));`, {
      linked: "true",
      options: `onRequest: (to) => note("asks", to)`,
    });
    expect(range(1, 4).map((me) => noted("RREQ", me).length)).toEqual([4, 4, 4, 4]);
    expectWithin(gaps(noted("RREQ", 1)), 2.8, 2.901);
    expect(seen("asks")).toEqual([9, 9, 9, 9]);
  });

  test("a route has at most 35 hops", () => {
    const body = `at(0, 1, () => node.send(36, 0, 8)); at(0.5, 1, () => node.send(37, 0, 8));`;
    const { noted } = run(37, body, { stopTime: 1 });
    const reach = Math.max(...noted("RREQ").map(({ values }) => values[1].hops + 1));
    expect(reach).toBeLessThanOrEqual(35);
    expect(noted("got").map(({ me, values }) => [me, values[0].hops])).toEqual([[36, 35]]);
  });
});

describe("upkeep", () => {
  test("hellos come each second, make one-hop routes, and tell the loss", () => {
    const { noted, seen } = run(3, `at(2, 2, () => note("knows", [node.neighbours(), node.routeTo(3)]));`, {
      options: `transmitPower: me === 1 ? () => 20 : undefined, onHello: (...heard) => me === 2 && note("heard", heard),
        onHelloPeriod: () => note("period")`,
    });
    expectWithin(gaps(noted("hello", 1)), 0.899, 1.101);
    expect(noted("period").map(({ time }) => time)).toEqual(noted("hello").map(({ time }) => time));
    expect(seen("knows")).toEqual([[[1, 3], { nextHop: 3, hops: 1 }]]);
    expect(Object.fromEntries(seen("heard"))).toEqual({ 1: expect.closeTo(30, 9), 3: undefined });
  });

  test("a silent neighbour is dropped, and an RERR goes back to the source with a higher number", () => {
    const { noted, senders } = run(4, stream(4), {
      linked: "Math.abs(a - b) === 1 && (t < 4 || a + b !== 7)",
      options: `onLinkBreak: (neighbour) => note("break", neighbour)`,
    });
    const lastHeard = noted("hello", 4).findLast(({ time }) => time < 4).time;
    const [{ time, values }] = noted("break", 3);
    expect(values).toEqual([4]);
    expectWithin([time - lastHeard], 2.1, 3.21);
    expect(senders("RERR")).toEqual([3, 2]);
    const unreachable = [{ destination: 4, sequence: 1 }];
    expect(noted("RERR").map((note) => note.values)).toEqual(
      [2, 1].map((to) => [to, { aodv: "RERR", unreachable }, 96]),
    );
    expect(noted("RREQ", 1).at(-1).values[1].sequence).toBe(1);
  });

  test("an unused route expires silently: after 6 s, the way back after 5.6 s, or 3 s after its last data", () => {
    const probes = (who, to, ...times) =>
      times.map((time) => `at(${time}, ${who}, () => note("valid", Boolean(node.routeTo(${to}))));`).join("");
    const first = `at(0, 1, () => node.send(3, 0, 8));`;
    const unused = run(3, first + probes(3, 1, 5.59, 5.63) + probes(1, 3, 5.99, 6.03));
    expect([unused.seen("valid"), unused.senders("RERR")]).toEqual([[true, false, true, false], []]);
    const used = run(
      3,
      `${first} at(5, 1, () => node.send(3, 0, 8));` + probes(1, 3, 7.99, 8.01) + probes(3, 1, 7.995, 8.02),
    );
    expect(used.seen("valid")).toEqual([true, true, false, false]);
  });

  test("frames that are not AODV's go to the application, and keep a link up", () => {
    const body = `[7, null, { range: 1 }].forEach((data, n) => at(n / 100, 1, () => tt.sendMsg(2, data, 8)));
      at(0.03, 2, () => note("knows", node.neighbours()));`;
    const { seen } = run(2, body, { options: `network: 1, onFrame: ({ data }) => note("frame", data)`, stopTime: 1 });
    expect([seen("frame"), seen("knows")]).toEqual([[7, null, { range: 1 }], [[1]]]);
  });
});

describe("buffers", () => {
  test("data waits out a partition, and then drains in order, a message every 50 ms", () => {
    const { noted, payloads } = run(3, stream(3), {
      linked: "Math.abs(a - b) === 1 && (t > 8 || a + b !== 5)",
      stopTime: 12.2,
    });
    expect(payloads(3)).toEqual(range(0, 21));
    expectWithin([noted("got")[0].time], 8, 10.95);
    expectWithin(gaps(noted("data", 1).slice(0, 14)), 0.05, 0.051);
  });

  test("a buffer keeps the newest 200", () => {
    const body = `for (const n of [0, 1]) at(n / 2, 1, () => { for (let k = 0; k < 125; k++) node.send(2, 125 * n + k, 8); });`;
    expect(run(2, body, { linked: "t > 1", stopTime: 14 }).payloads(2)).toEqual(range(50, 249));
  });

  test("each mailbox has 200 places, and the oldest stay", () => {
    const body = `if (me === 1) note("taken", Array.from({ length: 201 }, (_, n) => node.send(2, n, 8)).indexOf(false));
      at(11, 1, () => node.send(2, "too many", 8));
      at(12, 2, () => { for (let got; (got = node.tryReceive()); ) note("got", got); });`;
    const { seen, payloads } = run(2, body, { collects: false, stopTime: 13 });
    expect([seen("taken"), payloads(2)]).toEqual([[200], range(0, 199)]);
  });
});

test("a node that does not relay is only ever the end of a route", () => {
  const body = `${stream(3)} at(0.1, 1, () => node.send(2, "for you", 8));
    at(5, 2, () => (node.relays = true)); at(9.2, 2, () => (node.relays = false));`;
  const { noted, payloads } = run(3, body, { options: "relays: me !== 2", stopTime: 14 });
  expect(payloads(2)).toEqual(["for you"]);
  // Those made up to 9 s arrive, and the one at 9.5 s is turned back.
  expect(payloads(3)).toEqual(range(0, 15));
  expectWithin(
    noted("data", 2).map(({ time }) => time),
    5,
    9.2,
  );
  expectWithin(
    noted("RERR", 2).map(({ time }) => time),
    9.5,
    9.51,
  );
  expect(noted("RREQ", 2)).toEqual([]);
});

test("each handler run and each message handled costs 0.1 ms, at the priorities 3, 10, 11 and 12", () => {
  const body = `for (const time of [2, 3, 4]) at(time, 1, () => node.send(2, 0, 8));
    const tasks = ["receive", "hello", "expiry", "send"].map((name) => "aodv " + name);
    for (const who of [1, 2]) at(9.99, who, () => note("used", ["aodv radio", ...tasks].map((name) => tt.getCPUTime(name))));
    if (me === 1) note("priorities", tasks.map((name) => tt.getPriority(name)));`;
  const { noted, seen } = run(2, body);
  const [first, second] = [1, 2].map((me) => noted("hello", me).filter(({ time }) => time < 9.99).length);
  const runs = [
    [second, second, first, 0, 3],
    [first + 3, first + 3, second, 0, 0],
  ];
  expect(seen("used")).toEqual(runs.map((counts) => counts.map((count) => expect.closeTo(count * 1e-4, 9))));
  expect(seen("priorities")).toEqual([[3, 10, 11, 12]]);
});

test("a clock that starts far ahead brings no burst of hellos", () => {
  const document = network(2, "", { stopTime: 3 });
  document.blocks[2].params.clockOffset = 100;
  expectWithin([observe(document).noted("hello", 2).length], 3, 4);
});

describe("loops", () => {
  /** After each frame that it hears, a node follows all its routes to their ends. */
  const WATCH = `
    const watch = () => {
      for (let to = 1; to < all.length; to++) {
        let hop = me, count = 0;
        while (hop && count++ <= all.length) hop = all[hop].routeTo(to)?.nextHop;
        if (hop) note("loop", to);
      }
    };
    tt.attachHook("aodv receive", "finish", watch);`;

  test("a node whose route has expired does not take it back from one that sends through it", () => {
    // 1-2-3-4-5 is a chain, until 3 loses 4 and meets 1. Data that never reaches 3 keeps the routes of 1 and 2 alive.
    const linked = "t < 5 ? Math.abs(a - b) === 1 : Math.max(a, b) <= 4 && (Math.abs(a - b) === 1 || a * b === 3)";
    const body = `${WATCH} at(0, 1, () => node.send(5, 0, 8)); at(5.5, 1, () => node.send(5, 0, 8));
      at(6.5, 3, () => node.send(5, 0, 8));`;
    const { noted } = run(5, body, { linked: `(${linked}) && !(a === 2 && b === 3 && t > 5.4 && t < 5.7)` });
    expect(noted("RREQ", 3).at(-1).time).toBeGreaterThan(6.5);
    expect(noted("loop")).toEqual([]);
  });

  test.each(range(1, 3))("none forms among ten wandering nodes on a lossy radio, seed %i", (seed) => {
    const helpers = `const place = (n, t, axis) => Math.sin(${seed} * n * (7 + axis) + t * (0.1 + 0.1 * Math.sin(n * n + axis)));
      const apart = (a, b, t, axis) => place(a, t, axis) - place(b, t, axis);`;
    const body = `${WATCH} tt.createTask("talk", 0, Infinity, function* () {
      for (;;) {
        yield tt.sleep(3 * Math.random());
        const to = 1 + Math.floor(3 * Math.random());
        if (to !== me) node.send(to, me + " " + tt.currentTime(), 32);
      }
    });`;
    const linked = "Math.hypot(apart(a, b, t, 0), apart(a, b, t, 1)) < 1.1";
    const { noted, seen } = run(10, body, { helpers, linked, seed, stopTime: 60, radio: { lossProbability: 0.1 } });
    expect(noted("loop")).toEqual([]);
    const got = seen("got");
    expect(new Set(got.map(({ payload }) => payload)).size).toBe(got.length);
    expect([noted("RERR").length > 0, got.some(({ hops }) => hops > 2)]).toEqual([true, true]);
  });
});

test.each([
  ["aodv({ node: 1 })", "aodv needs the kernel and its options"],
  ["aodv(tt, {})", `"node" is undefined, but must be a whole number, 1 or more.`],
  ["aodv(tt, { node: 1, relay: false })", `aodv is given "relay", but takes only node, network, relays,`],
  ["aodv(tt, { node: 1, showRoutesTo: 7 })", "must be a list of nodes"],
  ["aodv(tt, { node: 1, transmitPower: -8 })", `"transmitPower" must be a function.`],
  ["node.send(0, 1, 8)", "The destination of an AODV message is 0,"],
  ["node.send(me, 1, 8)", "Node 1 sends an AODV message to itself."],
  ["node.send(2, 1)", "The length of an AODV message is undefined,"],
  ["node.routeTo('2')", `The destination of an AODV route is "2",`],
  ["node.relays = 0", "must be true or false."],
])("%s is refused", (call, text) => {
  expect(simulate(network(2, call)).message).toContain(text);
});

describe("the example", () => {
  const file = "public/examples/aodv/model.tickloom.json";
  const { model: example, folder } = loadModelFile(file, []);

  test("is stored as Tickloom writes it", async () => {
    await expect(writeModel(example)).toMatchFileSnapshot(`../../${file}`);
  });

  test("readings go by 3 and 5 until that breaks, wait, and arrive through 6", () => {
    const { signals } = finish(example, { readFile: folderReader(folder) });
    const arrivals = signals.delay.filter(([, delay], row, rows) => row > 0 && delay !== rows[row - 1][1]);
    const hopsAt = (time) => signals.hops.findLast(([from]) => from <= time)[1];
    // The reach of 12.9 m spans 10 m in x and 8.14 m in y. So 5 loses 7 at 7.07 s, and 6 finds it at 13.43 s.
    const [before, after] = [arrivals.filter(([time]) => time < 7.07), arrivals.filter(([time]) => time >= 7.07)];
    expect([hopsAt(1), hopsAt(7), hopsAt(20)]).toEqual([3, 3, 4]);
    expectWithin(
      before.map(([, delay]) => delay),
      0,
      0.05,
    );
    expectWithin([after[0][0]], 13.43, 13.43 + 2.95);
    // The oldest to have waited was made just after the break was noticed, at most 3.2 s late.
    expectWithin([after[0][0] - after[0][1]], 7.07, 7.07 + 3.2 + 0.5);
    expect(after.at(-1)[1]).toBeLessThan(0.05);
  });
});
