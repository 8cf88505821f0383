import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { CLI, expect, kernelModel, test } from "./ide";
import { boxOf } from "./places";

test("the first visit shows three servos already simulated, and EDF steadies the one that is unstable", async ({
  ide,
  page,
}) => {
  const swing = async () => Math.max(...((await ide.plotted("loop 1"))[1]?.y ?? [NaN]).map(Math.abs));
  await page.goto("/");
  await expect(ide.status).toContainText("Finished");
  await expect.poll(swing).toBeGreaterThan(2);

  await ide.set("policy", "prioEDF");
  await expect(ide.status).toContainText("Out of date");
  await ide.runToEnd();
  await expect.poll(swing).toBeLessThan(1.2);
  await expect(ide.block("cpu")).toContainText("EDF · 100%");
});

for (const policy of ["prioFP", "prioEDF"]) {
  test(`the IDE and the command line give the same numbers for three servos under ${policy}`, async ({ ide }) => {
    await ide.openExample("three-servos");
    await ide.set("policy", policy);
    await ide.runToEnd();
    const inBrowser = await ide.download("Download results");
    const inNode = JSON.parse(
      String(
        execFileSync(process.execPath, [CLI, "run", "example:three-servos", "--json", "--set", `policy=${policy}`]),
      ),
    );
    expect(inNode.signals["loop 1"].length).toBeGreaterThan(1000);
    expect({ ...inBrowser, wallSeconds: 0 }).toEqual({ ...inNode, wallSeconds: 0 });
  });
}

test("every function of Math gives the same bits in the browser and in Node", async ({ ide }, testInfo) => {
  const model = kernelModel(`
    for (const name of Object.getOwnPropertyNames(Math).filter((name) => typeof Math[name] === "function" && name !== "f16round" && name !== "sumPrecise").sort()) {
      tt.createLog(name);
      for (let i = 0; i < 500; i++) tt.logValue(name, Math[name]((Math.random() - 0.3) * (i % 2 ? 1.4 : 30), Math.random() * 5));
    }`);
  await ide.openFile(model);
  await ide.runToEnd();
  const { logs } = await ide.download("Download results");
  const file = testInfo.outputPath("math.tickloom.json");
  writeFileSync(file, JSON.stringify({ format: "tickloom/1", ...model }));
  const inNode = JSON.parse(String(execFileSync(process.execPath, [CLI, "run", file, "--json"])));
  expect(logs["cpu/atan2"]).toHaveLength(500);
  expect(logs).toEqual(inNode.logs);
});

test("traces grow during a run, which can be paused and resumed without changing its results", async ({
  ide,
  page,
}) => {
  const plottedTo = async () => (await ide.plotted("loop 1"))[1]?.x.at(-1) ?? 0;
  await ide.openExample("three-servos");
  await page.getByLabel("Speed").selectOption({ label: "0.01 × real time" });
  await ide.button("Run").click();
  await expect.poll(plottedTo).toBeGreaterThan(0);
  const earlier = await plottedTo();
  await expect.poll(plottedTo).toBeGreaterThan(earlier);

  await ide.button("Pause").click();
  await expect(ide.status).toContainText(/^Paused #\d+ Next: /);
  expect(await plottedTo()).toBeLessThan(2);
  await page.getByLabel("Speed").selectOption({ label: "Full speed" });
  await ide.runToEnd();

  const straight = JSON.parse(String(execFileSync(process.execPath, [CLI, "run", "example:three-servos", "--json"])));
  expect({ ...(await ide.download("Download results")), wallSeconds: 0 }).toEqual({ ...straight, wallSeconds: 0 });
});

test("signals and schedule share one time axis and one cursor", async ({ ide, page }) => {
  await ide.openExample("three-servos");
  await ide.runToEnd();
  const plot = page.getByRole("img", { name: "Plot of loop 1" });
  const bars = page.getByRole("img", { name: "Schedule of pid3" });
  await expect(plot.locator("svg").first()).toBeVisible();
  const [plotBox, barsBox] = [await boxOf(plot), await boxOf(bars)];
  expect([barsBox.x, barsBox.width]).toEqual([plotBox.x, plotBox.width]);

  await page.mouse.click(plotBox.x + 1, plotBox.y + 20);
  for (let step = 0; step < 5; step++) await page.keyboard.press("ArrowLeft");
  await expect(page.locator(".time-marks .cursor")).toHaveText("0 s");
  // Rate-monotonic: pid3 runs first, then pid2.
  await expect(page.getByRole("button", { name: /^pid3 running/ })).toBeVisible();
  await page.keyboard.press("ArrowRight");
  await expect(page.locator(".time-marks .cursor")).toHaveText("0.002 s");
  await expect(page.getByRole("button", { name: /^pid2 running/ })).toBeVisible();
  await expect(ide.block("cpu")).toContainText("pid2 runs");

  await page.keyboard.press("w");
  await expect.poll(() => plot.evaluate((element) => element.layout.xaxis.range[1])).toBeCloseTo(2 / 1.5, 2);
});

test("logs of booleans and of texts are drawn, and so is a scope on which nothing happens", async ({ ide }) => {
  await ide.openFile({
    blocks: [
      { id: "a", type: "atomic", params: { code: "a.ts", outputs: ["out"] } },
      { id: "y", type: "scope" },
    ],
    wires: [{ from: "a.out", to: "y.in1" }],
    files: {
      "a.ts": `export default ({ log }) => ({ initial: true, timeAdvance: () => 0.4, output() {}, external() {},
        internal: (busy) => (log("busy", busy), log("mode", busy ? "<b>on</b>" : "off"), !busy) });`,
    },
  });
  await ide.runToEnd();
  await expect.poll(() => ide.plotted("y")).toEqual([{ x: [0, 1], y: [0, 0] }]);
  await expect.poll(async () => (await ide.plotted("a/busy"))[0]).toEqual({ x: [0.4, 0.8, 1], y: [1, 0, 0] });
  await expect.poll(async () => (await ide.plotted("a/mode"))[1]).toEqual({ x: [0.4, 0.8], y: [0, 0] });
});
