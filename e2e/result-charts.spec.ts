import { readFileSync } from "node:fs";
import { expect, kernelModel, test } from "./ide";

/** Its one metric is `gain` times `scale`, and a random part below 0.001. */
const MODEL = {
  ...kernelModel(""),
  parameters: { gain: 1, scale: 1 },
  blocks: [{ id: "cpu", type: "kernel", params: { init: "cpu.ts", arg: "=gain * scale" } }],
  files: {
    "cpu.ts": `export default function (tt, size) {
  tt.initKernel("prioFP");
  tt.createLog("cost");
  tt.createPeriodicTask("task", 0, 1, () => (tt.logValue("cost", size + Math.random() / 1000), -1));
}`,
  },
  metrics: { cost: { log: "cpu/cost", measure: "last", unit: "<J>" } },
  experiments: { gains: { parameters: { gain: [1, 2, 3], scale: [1, 10] }, seeds: [1, 2], stopTime: 1 } },
};

test("a sweep's chart is read, exported, and leads to its runs", async ({ ide, page }) => {
  async function download(format: string): Promise<string> {
    const started = page.waitForEvent("download");
    await ide.button("Download the chart").click();
    await page.getByRole("menuitem", { name: `Download as ${format}` }).click();
    return readFileSync(await (await started).path(), "utf8");
  }
  const charts = page.getByRole("region", { name: "Charts of the results" });
  const plot = charts.getByRole("application").filter({ has: page.locator("svg") });
  const openRun = page.getByRole("region", { name: "The open run" });

  await ide.openFile(MODEL);
  await page.getByRole("tab", { name: "Experiments" }).click();
  await ide.button("Run the experiment").click();
  await charts.getByRole("button", { name: "Table" }).click();
  await expect(charts.getByRole("cell").getByRole("button")).toHaveText(Array(6).fill("2"));

  await charts.getByRole("button", { name: "Means" }).click();
  await plot.press("End");
  await expect(charts).toContainText("gain = 3, scale = 10: mean 30");
  expect(await download("SVG")).toMatch(/scale = 10<.*>cost \(&#60;J&#62;\)</);
  expect(await download("CSV")).toMatch(/\n3,10,2,2,0,0,30\.000/);

  await plot.press("Enter");
  await charts.getByRole("button", { name: "Open seed 2" }).click();
  await expect(openRun).toContainText("gain = 3, scale = 10, seed 2");

  await ide.button("Back to the experiment").click();
  await charts.getByRole("button", { name: "Scatter" }).click();
  await plot.press("Home");
  await charts.locator(".result-ring").click({ force: true });
  await expect(openRun).toContainText("gain = 1, scale = 1, seed");
});
