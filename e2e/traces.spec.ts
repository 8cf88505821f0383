import { readFile } from "node:fs/promises";
import { expect, type Ide, test } from "./ide";
import { boxOf } from "./places";

const MODEL = {
  parameters: { level: 1 },
  blocks: [
    { id: "r", type: "constant", params: { value: "=level" } },
    { id: "y", type: "scope" },
    { id: "cpu", type: "kernel", params: { tasks: [{ name: "t", period: 0.1, cost: 0.025 }] } },
  ],
  wires: [{ from: "r.out", to: "y.in1" }],
};

async function downloaded(ide: Ide, button: string, format: string) {
  const download = ide.page.waitForEvent("download");
  await ide.button(button).click();
  await ide.page.getByRole("menuitem", { name: `Download as ${format}` }).click();
  return readFile(await (await download).path(), "utf8");
}

test("a drag measures, tracks move and pin, and they share the diagram's selection", async ({ ide, page }) => {
  await ide.openFile(MODEL);
  await ide.runToEnd();
  const bars = page.getByRole("img", { name: "Schedule of t" });
  const at = async (share: number) => ({ x: share * (await boxOf(bars)).width, y: 11 });
  await bars.dragTo(bars, { sourcePosition: await at(0.2), targetPosition: await at(0.6) });
  await expect(page.locator(".time-marks")).toContainText("Δt 400 ms");
  await expect(page.locator(".track.task")).toContainText("load 25% jobs 4 misses 0");

  await page.locator(".kernel-header").click();
  await expect(ide.block("cpu")).toHaveClass(/selected/);
  await page.keyboard.press("Alt+ArrowUp");
  await expect(page.locator(".track").first()).toHaveClass(/kernel/);
  await page.locator(".plot-header").dragTo(page.locator(".kernel-header"));
  await expect(page.locator(".track").first()).toHaveClass(/plot/);
  await ide.button("Track cpu/t").press("p");
  await expect(ide.button("Track cpu/t, pinned")).toBeFocused();

  await ide.block("y").click();
  await expect(page.locator(".track.selected")).toHaveClass(/plot/);
});

test("the previous run and a dropped file are drawn, also in a light figure", async ({ ide, page }) => {
  await page.emulateMedia({ colorScheme: "dark" });
  await ide.openFile(MODEL);
  await ide.runToEnd();
  await ide.set("level", "2");
  await ide.runToEnd();
  const dataTransfer = await page.evaluateHandle(() => {
    const files = new DataTransfer();
    files.items.add(new File(["t,<b>rig</b>\n0,3\n1,3\n"], "lab.csv"));
    return files;
  });
  await page.locator(".app").dispatchEvent("drop", { dataTransfer });
  await expect.poll(async () => (await ide.plotted("y")).map(({ y }) => y[0])).toEqual([2, 1, 3]);

  const svg = await downloaded(ide, "Download the timeline", "SVG");
  for (const part of ["Previous run: level = 1", "&#60;b&#62;rig", "Time (s)", "#0072b2"]) expect(svg).toContain(part);
  expect(await downloaded(ide, "Download the diagram", "SVG")).toMatch(/fill="rgb\(26,31,41\)">cpu</);
  expect(await downloaded(ide, "Track cpu/t", "CSV")).toContain("0.025,t,idle\n0.1,t,running\n");
});
