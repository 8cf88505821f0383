import { readFile } from "node:fs/promises";
import { expect, kernelModel, test } from "./ide";

test("metrics are added, mended and undone, and a run shows their values and broken limits", async ({ ide, page }) => {
  const kernel = kernelModel('tt.createPeriodicTask("work", 0, 0.1, (segment) => (segment === 1 ? 0.02 : -1));');
  const experiments = { seeds: { seeds: { from: 1, to: 3 } } };
  await ide.openFile({
    ...kernel,
    blocks: [
      { id: "level", type: "constant", params: { value: 3 }, position: [0, 0] },
      { id: "y", type: "scope", position: [200, 0] },
      { ...kernel.blocks[0], position: [0, 120] },
    ],
    wires: [{ from: "level.out", to: "y.in1" }],
    experiments,
  });
  const form = (name: string) => page.getByRole("region", { name, exact: true });
  async function set(region: string, label: string, text: string) {
    await form(region).getByLabel(label, { exact: true }).fill(text);
    await page.keyboard.press("Enter");
  }
  async function pick(region: string, label: string, choice: string) {
    await form(region).getByLabel(`Choose: ${label}`).click();
    await page.getByRole("menuitem", { name: choice, exact: true }).click();
  }

  await ide.wires.first().click({ force: true });
  await page.keyboard.press("m");
  await set("Metric level", "At most", "2");
  await set("Metric level", "Name", "height");
  await set("Metric height", "Signal", "levle.out");
  await expect(form("Metric height").getByLabel("Signal", { exact: true })).toHaveAttribute("aria-invalid", "true");
  await pick("Metric height", "Signal", "level.out");

  await form("New metric").getByLabel("Source").selectOption("Formula");
  await set("New metric", "Formula", "x^2");
  await pick("Metric cost", "New input", "level.out");
  await set("Metric cost", "Warm-up", "500 ms");
  await ide.runToEnd();

  await form("New metric").getByLabel("Source").selectOption("Task");
  await pick("New metric", "Task", "cpu/work");
  await ide.button("Delete work").click();
  await expect(form("Metric work")).toBeHidden();
  await page.keyboard.press("ControlOrMeta+Z");
  await set("Metric work", "At most", "25 ms");
  await ide.runToEnd();

  await page.getByRole("tab", { name: "Statistics" }).click();
  await expect(page.getByRole("table", { name: "Metrics" }).locator("tbody tr")).toHaveText([
    /^height3at most 2Broken/,
    /^cost4\.5Integral/,
    /^work20 msat most 25 msMet/,
  ]);
  const report = page.waitForEvent("download");
  await ide.menu("Download a report");
  expect(await readFile(await (await report).path(), "utf8")).toContain("<td>at most 2</td><td>Broken</td>");
  expect(await ide.download("Download model")).toMatchObject({
    metrics: { cost: { formula: "x^2", inputs: { x: "level.out" }, measure: "integral", warmUp: 0.5 } },
    experiments,
  });
});
