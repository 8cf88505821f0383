import { expect, test, vi } from "vitest";
import { serveRun } from "../../src/run/serve";
import { Simulation } from "../../src/run/simulation";
import { Observers } from "../../src/sim/devs/observers";
import { block, model } from "../support/simulate";

const wall = vi.hoisted(() => ({ milliseconds: 0 }));
vi.mock("../../src/run/simulation", async (original) => ({
  ...(await original()),
  wallMilliseconds: () => wall.milliseconds,
}));

const SAMPLES = 100;

/** The reports of a run of so many scopes, on a host where each look of a scope takes 4 µs and nothing else takes time. */
function reportsOf(scopes) {
  const ids = Array.from({ length: scopes }, (_, index) => `s${index}`);
  const document = model({
    settings: { stopTime: SAMPLES - 1 },
    blocks: [block("clock", "clock"), ...ids.map((id) => block(id, "scope", { sampleTime: 1 }))],
    wires: ids.map((id) => `clock.out > ${id}.in1`),
  });
  const { serveNext } = Observers.prototype;
  Observers.prototype.serveNext = function () {
    wall.milliseconds += 0.004;
    serveNext.call(this);
  };
  const made = vi.spyOn(Simulation.prototype, "report");
  const [slices, reports] = [[], []];
  const obey = serveRun({ send: (report) => reports.push(report), later: (slice) => slices.push(slice) });
  try {
    obey({ kind: "start", model: document, options: {}, speed: Infinity });
    while (slices.length > 0) {
      slices.pop()();
      obey({ kind: "received" });
    }
  } finally {
    Observers.prototype.serveNext = serveNext;
    made.mock.contexts[0].dispose();
    made.mockRestore();
  }
  return reports;
}

test("ten times the series are not sent in ten times the reports", () => {
  const [few, many] = [400, 4000].map((scopes) => reportsOf(scopes).flatMap(({ records }) => records.chunks));
  expect(many.reduce((numbers, { rows }) => numbers + rows.length, 0)).toBe(2 * SAMPLES * 4000);
  expect(many.length / few.length).toBeLessThan(15);
});
