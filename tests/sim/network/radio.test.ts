import { describe, expect, test } from "vitest";
import { decodingChance } from "../../../src/sim/network/wireless/decoding";
import { along, micro, network, radio, runModel, runNetwork } from "../../support/network";
import { block } from "../../support/simulate";

const NOISE = 8.9e-14;
const zigbee = (params = {}) => radio({ protocol: "802.15.4", ...params });
const fatesOf = ({ transmissions }) => transmissions.map(({ outcomes }) => outcomes.map(({ fate }) => fate).join());
/** Levels by a table of watts, `levels[sender][receiver]`. Any other is 0. */
const byTable = (levels) => ({
  files: { "loss.ts": `export default (watts, from, x1, y1, to) => (${JSON.stringify(levels)})[from]?.[to] ?? 0;` },
});
const ONCE = radio({ pathLoss: "loss.ts", retryLimit: 0, rate: 1e6 });
const repeated = (count, period, action) =>
  `for (let k = 1; k <= ${count}; k++) { const t = k * ${period}; ${action} }`;
const wholeNumbersTo = (most) => new Set(Array.from({ length: most + 1 }, (_, index) => index));

describe("levels and reception", () => {
  test("the level is −26.2777 dBm at 20 m, and the reach is 86.67 m", () => {
    const { messages } = runNetwork(radio({ positions: along(0, 20, 86.66, 86.68) }), [
      `send(1000, 0, 272);`,
      "",
      "",
      "",
    ]);
    expect(messages.map(({ node }) => node)).toEqual([2, 3]);
    expect(messages[0].signalPower).toBeCloseTo(-26.2777, 4);
  });

  test.each([
    [1, 0.001432],
    [1.5, 0.163969],
    [2, 0.789898],
    [2.5, 0.994809],
    [10.01, 1],
  ])("at an SNR of %d a frame is decoded with the chance %d", (ratio, chance) => {
    expect(decodingChance(ratio * NOISE, 0, 272, 0.03)).toBeCloseTo(chance, 6);
    expect(decodingChance(ratio * (NOISE + 1e-9), 1e-9, 272, 0.03)).toBeCloseTo(chance, 6);
  });

  test("the strictly strongest frame survives, whether it comes first or last, and equals destroy each other", () => {
    const fates = (first, second) =>
      fatesOf(
        runNetwork(
          ONCE,
          [`send(1000, 3, 300);`, `send(1100, 3, 300);`, ""],
          byTable({ 1: { 3: first }, 2: { 3: second } }),
        ),
      );
    expect(fates(1e-3, 1e-5)).toEqual(["delivered", "collision"]);
    expect(fates(1e-5, 1e-3)).toEqual(["collision", "delivered"]);
    expect(fates(1e-3, 1e-3)).toEqual(["collision", "collision"]);
  });

  test("a frame that ends as another starts does not overlap it", () => {
    const run = runNetwork(
      ONCE,
      [`send(1000, 3, 300);`, `send(1300, 3, 300);`, ""],
      byTable({ 1: { 3: 1e-3 }, 2: { 3: 1e-3 } }),
    );
    expect(fatesOf(run)).toEqual(["delivered", "delivered"]);
  });

  test("frames under the threshold add up to interference while they overlap one another, but not to a busy medium", () => {
    // The threshold is 1.58e-8 W. With one weak frame the SNR is 1.33, and with two 0.67.
    const levels = byTable({ 1: { 4: 2e-8 }, 2: { 1: 1.5e-8, 4: 1.5e-8 }, 3: { 1: 1.5e-8, 4: 1.5e-8 } });
    const run = (third) =>
      runNetwork(
        { ...ONCE, errorCodingThreshold: 0.08 },
        [`send(1100, 4, 10000);`, `send(1000, 3, 500);`, `send(${third}, 2, 500);`, ""],
        levels,
      );
    expect(run(1500).got).toEqual([[11100, 4, 10000]]);
    expect([run(1499).got, run(1000).got, run(1000).startsOf(1)]).toEqual([[], [], [1100]]);
  });

  test("a strong frame that has ended leaves no trace in the interference", () => {
    const levels = byTable({ 1: { 4: 1e6 }, 2: { 4: 5e-11 }, 3: { 4: 6e-11 } });
    const run = runNetwork(
      { ...ONCE, receiverThreshold: -90 },
      [`send(1000, 4, 300);`, `send(1100, 4, 9000);`, `send(1400, 4, 5000);`, ""],
      levels,
    );
    expect(fatesOf(run)).toEqual(["delivered", "collision", "not decoded"]);
  });

  test("the levels hold from the frame's start, however the nodes move", () => {
    const { got } = runNetwork(radio({ retryLimit: 0 }), [`send(1000, 2, 272, "a"); send(2000, 2, 272, "b");`, ""], {
      blocks: [block("jump", "step", { time: 0.0011, after: 500 }), block("place", "position", { block: "n2" })],
      wires: ["jump.out > place.x"],
    });
    expect(got).toEqual([[1340, 2, "a"]]);
  });

  test("a node that a slider places moves when that is tuned", () => {
    const blocks = [block("gap", "constant", { value: "=gap" }), block("place", "position", { block: "n2" })];
    const wires = ["gap.out > place.x"];
    const document = network(radio({ retryLimit: 0 }), [`send(1000, 2, 272); send(3000, 2, 272);`, ""], {
      blocks,
      wires,
    });
    const run = runModel(
      { ...document, parameters: { gap: 9 }, sliders: { gap: { min: 0, max: 100 } } },
      { edits: [{ time: 0.002, name: "gap", value: 99 }] },
    );
    expect(fatesOf(run)).toEqual(["delivered", "too weak"]);
  });

  describe("repeated broadcasts among nodes that stand still", () => {
    // Of 20 dBm, −85, −15, −50 and −15 dBm arrive. In the second broadcast node 3 sends too, and the last two have 30 dBm.
    const document = network(radio({ positions: along(0, 999, 9, 99, -9) }), [
      `noteOutcomes(); for (const time of [1000, 2000, 3000, 5000, 6000]) send(time, 0, 272);
       at(4000, () => set("transmitpower", 30));`,
      "",
      `send(2000, 0, 272);`,
      "",
      "",
    ]);

    test("each have an outcome and a level for every node", () => {
      const told = runModel(document)
        .transmissions.filter(({ sender }) => sender === 1)
        .map(({ outcomes, stop }) =>
          outcomes.map(({ node, fate, measure, time }) => [node, fate, Math.round(measure), micro(time) - stop].join()),
        );
      const quiet = ["2,too weak,-85,0", "4,too weak,-50,0", "3,delivered,-15,0", "5,delivered,-15,0"];
      const loud = ["2,too weak,-75,0", "3,delivered,-5,0", "4,delivered,-40,0", "5,delivered,-5,0"];
      const crossed = ["2,too weak,-85,0", "3,receiver sending,-15,0", "4,too weak,-50,0"];
      expect([told[0], told[1].slice(0, 3), ...told.slice(2)]).toEqual([quiet, crossed, quiet, loud, loud]);
    });

    test.each([true, false])("are counted alike, if recordDetails is %s", (recordDetails) => {
      const metrics = { lost: { network: "net", node: 1, statistic: "lost" } };
      const { notes, results, table } = runModel({ ...document, metrics }, { recordDetails });
      expect(notes.map(({ reason }) => reason)).toEqual(Array(5).fill("too weak"));
      expect(results.metrics.lost.value).toBe(2 + 3 + 2 + 1 + 1);
      expect(table?.nodes[1].lost.get("too weak")).toBe(recordDetails ? 8 : undefined);
    });
  });
});

describe("802.11", () => {
  const APART = { positions: along(0, 1000) };

  test("a message starts at once on a quiet medium, and a zero-time reply after DIFS", () => {
    const { got, sending } = runNetwork(radio(), [`send(1000, 2, 272);`, `reply = () => tt.sendMsg(1, 0, 272);`]);
    expect([got[0][0], sending(2)]).toEqual([1340, [[1390, 1730]]]);
  });

  test("nothing starts before 50 µs", () => {
    expect(runNetwork(radio(), [`tt.sendMsg(2, 0, 272);`, ""]).states(1)).toEqual([
      [0, "waiting"],
      [50, "sending"],
      [390, "idle"],
    ]);
  });

  test("a message behind the node's own frame backs off for 0 to 31 slots", () => {
    const starts = runNetwork(radio(), [`for (let k = 0; k < 500; k++) tt.sendMsg(2, 0, 272);`, null]).startsOf(1);
    const slots = starts.slice(1).map((start, index) => (start - starts[index] - 340 - 50) / 20);
    expect(new Set(slots)).toEqual(wholeNumbersTo(31));
  });

  test("retries double the window, and the message is dropped at the end of its last frame", () => {
    const run = runNetwork(radio({ ...APART, retryLimit: 7 }), [repeated(60, 100000, "send(t, 2, 272);"), null], {
      stopTime: 7,
    });
    const windows = [31, 63, 127, 255, 511, 1023, 1023];
    expect(run.transmissions).toHaveLength(60 * 8);
    windows.forEach((window, retry) => {
      const slots = run.transmissions.flatMap(({ attempt, start }, index, all) =>
        attempt === retry + 2 ? [(start - all[index - 1].stop - 50) / 20] : [],
      );
      expect(slots.every((count) => Number.isInteger(count) && count >= 0 && count <= window)).toBe(true);
      expect(Math.max(...slots)).toBeGreaterThan(window * 0.8);
    });
    expect(run.states(1).at(-1)).toEqual([run.transmissions.at(-1).stop, "idle"]);
  });

  test("the back-off overlaps the ACK timeout", () => {
    const { startsOf } = runNetwork(radio({ ...APART, retryLimit: 1, ackTimeout: 0.001 }), [
      `send(1000, 2, 272);`,
      null,
    ]);
    expect(startsOf(1)).toEqual([1000, 2340]);
  });

  describe("with another node's frame during a retry's back-off", () => {
    // A broadcast that nobody else contends with draws nothing, so both runs of a seed have the same back-off.
    const retryOf = (seed, ackTimeout, other = "") =>
      runNetwork(
        radio({ positions: along(0, 1000, 1), retryLimit: 1, ackTimeout }),
        [`send(1000, 2, 272);`, null, other],
        { seed },
      ).startsOf(1)[1];
    const seed = [1, 2, 3, 4, 5, 6].find((candidate) => retryOf(candidate, 0.00004) >= 1390 + 200);
    const backoff = retryOf(seed, 0.00004) - 1390;

    test("it freezes, keeps fractions of a slot, and needs DIFS again", () => {
      expect(retryOf(seed, 0.00004, `send(1423, 0, 272);`)).toBe(1423 + 340 + 50 + (backoff - 33));
    });

    test("idle periods that end within the timeout do not count, and the last counts from its beginning", () => {
      expect(retryOf(seed, 0.0005, `send(1423, 0, 272);`)).toBe(1423 + 340 + 50 + backoff);
    });
  });
});

describe("802.15.4", () => {
  test("the medium must have been quiet for 192 µs", () => {
    const start = (time) => runNetwork(zigbee(), [`send(1000, 0, 272);`, `send(${time}, 0, 272);`]).startsOf(2)[0];
    expect(start(1532)).toBe(1532);
    expect((start(1531) - 1531) % 320).toBe(0);
    expect(start(1531)).toBeGreaterThan(1531);
  });

  test("the first wait is 0 to 2^E − 1 periods", () => {
    const { startsOf } = runNetwork(zigbee({ minBackoffExponent: 3 }), [repeated(100, 5000, "send(t, 2, 272);"), null]);
    expect(new Set(startsOf(1).map((start) => (start % 5000) / 320))).toEqual(wholeNumbersTo(7));
  });

  test("the fifth failed assessment drops a message, after a mean of 1 + 2 + 4 + 8 periods", () => {
    const { transmissions } = runNetwork(zigbee(), [`send(1000, 0, 8e6);`, repeated(400, 10000, "send(t, 1, 272);")], {
      stopTime: 5,
    });
    const periods = transmissions.slice(1).map(({ start, message }) => Math.round((start - message.time * 1e6) / 320));
    expect(new Set(fatesOf({ transmissions }).slice(1))).toEqual(new Set(["channel busy"]));
    expect(Math.max(...periods)).toBeLessThanOrEqual(30);
    // The standard error is 0.3, and without the upper ends the mean would be 13.
    expect(Math.abs(periods.reduce((sum, count) => sum + count) / 400 - 15)).toBeLessThan(1);
  });

  test("with a long timeout, equal frames destroy each other on every retry", () => {
    const sends = `send(1000, 3, 272);`;
    const run = runNetwork(zigbee({ ackTimeout: 0.001, retryLimit: 2 }), [sends, sends, ""]);
    expect([run.startsOf(1), run.startsOf(2), run.got]).toEqual([[1000, 2340, 3680], [1000, 2340, 3680], []]);
  });

  test("a new message assesses a round after a retry of the same instant, and so senses it", () => {
    const run = runNetwork(zigbee({ ackTimeout: 0.001, retryLimit: 1, positions: along(0, 1, 1000) }), [
      `send(1000, 3, 272);`,
      `send(2340, 1, 272);`,
      null,
    ]);
    expect(run.startsOf(1)).toEqual([1000, 2340]);
    expect(run.startsOf(2)[0]).toBeGreaterThanOrEqual(2680 + 192);
  });
});

test("a radio sends in order, even if a later message has a shorter predelay", () => {
  const { got } = runNetwork(radio(), [
    `set("predelay", 0.002); tt.sendMsg(2, "a", 272); set("predelay", 0); tt.sendMsg(2, "b", 272);`,
    "",
  ]);
  expect(got).toEqual([
    [2340, 2, "a"],
    [expect.any(Number), 2, "b"],
  ]);
});

test("a node without energy still sends what it had queued", () => {
  const { got } = runNetwork(radio(), [`set("predelay", 0.002); send(100, 2, 272);`, ""], {
    blocks: [block("cut", "step", { time: 0.001, before: 1, after: 0 })],
    wires: ["cut.out > n1.energy"],
  });
  expect(got).toEqual([[2440, 2, 272]]);
});

describe("ultrasound", () => {
  const sonar = (params) => ({ type: "ultrasound", pingLength: 0.001, ...params });

  test("a ping is heard after its length and its flight, up to the reach, and is no message", () => {
    const { messages } = runNetwork(sonar({ reach: 3.44, positions: along(0, 3.44, 3.45) }), [
      `at(100000, () => tt.ultrasoundPing());`,
      "",
      "",
    ]);
    expect(messages).toEqual([{ time: 111000, node: 2 }]);
  });

  test("pings follow one another, with both delays, and sendMsg is one whatever its arguments", () => {
    const { got, sending } = runNetwork(sonar({}), [
      `set("predelay", 0.0005); tt.ultrasoundPing(); tt.sendMsg("x", 0, -1);`,
      `set("postdelay", 0.0001);`,
    ]);
    expect([got.map(([time]) => time), sending(1)]).toEqual([[1600, 2600], [[500, 2500]]]);
  });
});

describe("departures from TrueTime", () => {
  test("R1, R8: pings of no length that arrive together are all heard, exactly on time", () => {
    const ping = `at(1000, () => tt.ultrasoundPing());`;
    const { got } = runNetwork({ type: "ultrasound", positions: along(0, 0, 0.344) }, [ping, ping, ""]);
    expect(got.map(([time, node]) => [time, node])).toEqual([
      [1000, 1],
      [1000, 2],
      [2000, 3],
      [2000, 3],
    ]);
  });

  test("R2: a node is busy and deaf while it sends, however weakly", () => {
    const run = runNetwork(
      ONCE,
      [`send(1000, 2, 300); send(1100, 1, 300);`, `send(1100, 1, 300);`],
      byTable({ 2: { 1: 1e-3 } }),
    );
    expect(fatesOf(run)).toEqual(["too weak", "receiver sending", "receiver sending"]);
    expect(run.startsOf(1)[1]).toBeGreaterThanOrEqual(1450);
  });

  test("R2, R4: the path-loss function is asked about each other node, from 1, at each try", () => {
    const files = {
      "loss.ts": `export default (...args) => (console.log("note " + JSON.stringify(args.slice(0, 8))), 0);`,
    };
    const params = radio({
      pathLoss: "loss.ts",
      retryLimit: 1,
      ackTimeout: 0.00166,
      positions: [
        [1, 2],
        [3, 4],
        [5, 6],
      ],
    });
    const { notes } = runNetwork(params, [null, `send(1000, 3, 272);`, null], { files });
    expect(notes).toEqual(
      [0.001, 0.003].flatMap((time) => [
        [0.1, 2, 3, 4, 1, 1, 2, time],
        [0.1, 2, 3, 4, 3, 5, 6, time],
      ]),
    );
  });

  test("R3: random loss applies with a path-loss function too, and a lost unicast is retried", () => {
    const run = runNetwork(
      { ...ONCE, retryLimit: 1, lossProbability: 1 },
      [`send(1000, 2, 300);`, ""],
      byTable({ 1: { 2: 1e-3 } }),
    );
    expect(fatesOf(run)).toEqual(["random loss", "random loss"]);
  });

  test("R5: after a drop for a busy channel the next message is ready at once", () => {
    const { transmissions } = runNetwork(zigbee(), [
      `send(1000, 0, 80000);`,
      `send(2000, 1, 272); send(2000, 1, 272);`,
    ]);
    expect(fatesOf({ transmissions })).toEqual(["delivered", "channel busy", "channel busy"]);
    expect(transmissions[2].start).toBeLessThanOrEqual(2000 + 2 * 30 * 320);
  });

  test("R6: a frame keeps its power, in the signal and on the output", () => {
    const { messages, notes } = runNetwork(
      radio(),
      [
        `send(1000, 2, 272); at(1100, () => set("transmitpower", 0)); send(2000, 2, 272);`,
        `for (const time of [1200, 1500, 2200]) at(time, () => note(tt.analogIn(1)));`,
      ],
      {
        kernels: { 2: { inputs: 1 } },
        blocks: [block("each", "demux", { outputs: 2 })],
        wires: ["net.power > each.in", "each.out1 > n2.in1"],
      },
    );
    expect([messages.map(({ signalPower }) => signalPower), notes]).toEqual([
      [20, 0],
      [0.1, 0, 0.001],
    ]);
  });

  test("R7: a discard takes a message that awaits its retry, and the node starts afresh", () => {
    const run = runNetwork(radio({ positions: along(0, 1000), ackTimeout: 0.01, retryLimit: 1 }), [
      `send(1000, 2, 272); discard(1350); send(1400, 2, 272);`,
      null,
    ]);
    expect([run.notes, run.startsOf(1)]).toEqual([[1], [1000, 1400, 11740]]);
    expect(run.states(1).slice(1, 3)).toEqual([
      [1340, "waiting"],
      [1350, "idle"],
    ]);
  });
});
