import { describe, expect, test } from "vitest";
import { NETWORK_STATISTICS, TASK_STATISTICS } from "../../../src/model/metrics";
import { nodeFigures } from "../../../src/run/frames/figures";
import { loadOf } from "../../../src/run/statistics";
import { taskFigures } from "../../../src/run/tasks/figures";
import { kernel } from "../../support/kernel";
import { along, network, radio, runModel, wire, WIRES } from "../../support/network";
import { block, finish } from "../../support/simulate";
import { measured } from "./support";

const all = (source, statistics) =>
  Object.fromEntries(statistics.map((statistic) => [statistic, { ...source, statistic }]));
const near = (figures) =>
  Object.fromEntries(
    Object.entries(figures).map(([name, value]) => [name, Number.isNaN(value) ? null : expect.closeTo(value, 9)]),
  );
const periodic = (name, period, priority, code) =>
  `tt.createPeriodicTask("${name}", 0, ${period}, ${code}); tt.setPriority(${priority}, "${name}");`;

describe("a task's statistics", () => {
  // "high" runs in 0–1, 4–5 and 8–9. "low" runs in 1–3.5, and in 6–8 and 9–9.5. All repeats after 12.
  const PAIR =
    periodic("high", 4, 1, "busy(1)") +
    periodic("low", 6, 2, "function* () { tt.analogIn(1); yield 2.25; tt.analogOut(1, 0); yield 0.25; }") +
    'tt.setDeadline(3.25, "low");';
  const pair = (more = "") => kernel(PAIR + more, { stopTime: 23, params: { inputs: 1, outputs: 1 } });

  test.each(["", 'tt.noSchedule("low");'])("are those of a known schedule %s", (more) => {
    expect(measured(pair(more), all({ task: "cpu/low" }, TASK_STATISTICS))).toMatchObject({
      jobs: 4,
      killed: 0,
      load: 10 / 23,
      leastResponse: 3.5,
      meanResponse: 3.5,
      worstResponse: 3.5,
      responseJitter: 0,
      meanStartLatency: 0.5,
      worstStartLatency: 1,
      startJitter: 1,
      meanInputOutputLatency: 2.75,
      worstInputOutputLatency: 3.25,
      inputOutputJitter: 1,
    });
  });

  test("leave out the jobs that arrive during the warm-up", () => {
    const found = measured(pair(), all({ task: "cpu/low", warmUp: 13 }, TASK_STATISTICS));
    expect(found).toMatchObject({ jobs: 1, misses: 1, missShare: 1, load: 0.5, worstStartLatency: 0 });
  });

  test("count the jobs that are overdue at the end as misses", () => {
    const overloaded = kernel(periodic("a", 1, 1, "busy(2)"), { stopTime: 10.5 });
    expect(measured(overloaded, all({ task: "cpu/a" }, TASK_STATISTICS))).toMatchObject({
      jobs: 11,
      misses: 10,
      missShare: 1,
      load: 1,
      worstResponse: 6,
    });
  });

  test("agree with a full record, with kills, moved deadlines, context switches and an outage", () => {
    const body =
      periodic("a", 0.1, 1, "function* () { tt.analogIn(1); yield 0.06 * Math.random(); tt.analogOut(1, 1); }") +
      periodic(
        "b",
        0.17,
        2,
        "function* () { if (Math.random() < 0.3) tt.setAbsDeadline(tt.currentTime() + 0.05); yield 0.02 + 0.2 * Math.random(); }",
      ) +
      'tt.createHandler("killer", 1, () => (tt.killJob("b"), -1)); tt.createPeriodicTimer("t", 0.175, 0.68, "killer");';
    const document = kernel(body, {
      overhead: 0.001,
      params: { inputs: 1, outputs: 1, showsEnergy: true },
      blocks: [block("energy", "formula", { inputs: [], formula: "abs(t - 5) - 0.4" })],
      wires: ["energy.out > cpu.energy"],
    });
    const figures = taskFigures(finish(document, { recordDetails: true }).record, 20);
    expect(figures).toHaveLength(4);
    for (const { schedule, jobs, load, misses } of figures) {
      const found = measured(document, all({ task: `cpu/${schedule.info.name}` }, TASK_STATISTICS));
      expect(found.load).toBeCloseTo(load, 9);
      if (!jobs) continue;
      const { response, startLatency: start, inputOutputLatency: io } = jobs;
      expect(found).toMatchObject(
        near({
          jobs: jobs.count,
          misses,
          killed: jobs.killed.size,
          leastResponse: response.least,
          meanResponse: response.mean,
          worstResponse: response.most,
          responseJitter: response.spread,
          meanStartLatency: start.mean,
          worstStartLatency: start.most,
          startJitter: start.spread,
          meanInputOutputLatency: io.mean,
          worstInputOutputLatency: io.most,
          inputOutputJitter: io.spread,
        }),
      );
      if (schedule.info.name === "b") expect(Math.min(found.misses, found.killed)).toBeGreaterThan(0);
    }
  });
});

describe("a network's statistics", () => {
  const sender = (send, period = 0.001) => `tt.createPeriodicTask("s", 0, ${period}, () => { ${send}; return -1; });`;

  test("are those of a known CAN bus", () => {
    // Both send 200 bits each millisecond. Node 1 wins, and broadcasts.
    const bus = network(wire("can"), [sender("tt.sendMsg(0, 1, 200, 1)"), sender("tt.sendMsg(3, 1, 200, 2)"), ""], {
      stopTime: 0.0103,
    });
    expect(measured(bus, all({ network: "net" }, NETWORK_STATISTICS))).toMatchObject(
      near({
        sent: 22,
        copies: 33,
        delivered: 32,
        lost: 0,
        pending: 1,
        deliveryRatio: 1,
        retries: 0,
        collisions: 0,
        leastLatency: 2e-4,
        meanLatency: (22 * 2e-4 + 10 * 4e-4) / 32,
        worstLatency: 4e-4,
        latencyJitter: 2e-4,
        utilisation: 43 / 103,
      }),
    );
    expect(measured(bus, all({ network: "net", node: 2, warmUp: 0.0053 }, NETWORK_STATISTICS))).toMatchObject(
      near({
        sent: 5,
        delivered: 4,
        pending: 1,
        leastLatency: 4e-4,
        utilisation: 0.2,
        throughput: 800 / 0.005,
      }),
    );
  });

  const chatter = (period, broadcasts = 0.3) =>
    [1, 2, 3].map((node) =>
      sender(`tt.sendMsg(Math.random() < ${broadcasts} ? 0 : ${(node % 3) + 1}, 1, 200)`, period),
    );
  const CASES = [
    ...Object.entries(WIRES).map(([name, params]) => [
      name,
      { ...params, lossProbability: 0.2 },
      chatter(0.0007, name === "profinet" ? 0 : 0.3),
    ]),
    ...["802.11", "802.15.4"].map((protocol) => [
      protocol,
      radio({ protocol, lossProbability: 0.3, positions: along(0, 5, 10) }),
      chatter(0.002),
    ]),
    [
      "ultrasound",
      { type: "ultrasound", positions: along(0, 1, 100) },
      [sender("tt.ultrasoundPing()", 0.01), sender("tt.ultrasoundPing()", 0.013), ""],
    ],
  ];

  test.each(CASES)("agree with a full record of %s", (_, params, bodies) => {
    const document = network(params, bodies, { stopTime: 0.05 });
    const { results, transmissions } = runModel(document);
    const figures = nodeFigures(results.record);
    const metrics = [undefined, 1, 2, 3].flatMap((node) =>
      NETWORK_STATISTICS.map((statistic) => [`${statistic}${node ?? ""}`, { network: "net", node, statistic }]),
    );
    const found = measured(document, Object.fromEntries(metrics));
    expect(found.delivered).toBeGreaterThan(0);
    expect(found.lost).toBe(found.lost1 + found.lost2 + found.lost3);
    figures.forEach(({ traffic, schedule }, index) => {
      const { messages, copies, retries, delay, lostInAll, pending } = traffic;
      const collided = transmissions.filter(
        (one) => one.sender === index + 1 && one.outcomes.some(({ fate }) => fate === "collision"),
      );
      expect(Object.fromEntries(NETWORK_STATISTICS.map((name) => [name, found[`${name}${index + 1}`]]))).toMatchObject(
        near({
          sent: messages,
          copies,
          retries,
          delivered: delay.count,
          lost: lostInAll,
          pending,
          collisions: collided.length,
          leastLatency: delay.least,
          meanLatency: delay.mean,
          worstLatency: delay.most,
          latencyJitter: delay.spread,
          utilisation: loadOf(schedule, 0.05),
        }),
      );
    });
  });
});
