import { readFile } from "node:fs/promises";
import AxeBuilder from "@axe-core/playwright";
import { expect, kernelModel, test } from "./ide";
import { boxOf } from "./places";

/** The shares of the way along a track at which it has pixels of the error colour. */
function redPlaces(track) {
  return track.evaluate((canvas) => {
    const { data, width } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const places = new Set();
    for (let at = 0; at < data.length; at += 4) {
      const isRed = data[at] === 0xc4 && data[at + 1] === 0x2b && data[at + 2] === 0x2b;
      if (isRed) places.add(Math.round((10 * ((at / 4) % width)) / width) / 10);
    }
    return [...places].sort();
  });
}

test("a click on a blocked job says who blocked it and opens its code, and inheritance ends the misses", async ({
  ide,
  page,
}) => {
  await ide.openExample("priority-inversion");
  await ide.runToEnd();
  const track = page.getByRole("img", { name: "Schedule of control" });
  await expect.poll(() => redPlaces(track)).toEqual([0.1, 0.6]);
  await track.click({ position: { x: 0.1 * (await boxOf(track)).width, y: 11 } });
  const job = page.getByRole("region", { name: "Job" });
  await expect(job).toContainText("response time 22 ms");
  await expect(job).toContainText("missed its deadline by 10 ms");
  await expect(job).toContainText(
    'For 19 ms it waits for the semaphore "bus", taken by "logger", while the core runs radio (15 ms)',
  );
  await expect(page.locator(".monaco-editor .active-line-number")).toHaveText("17");
  await expect(ide.editor).toContainText('createPeriodicTask("control"');

  await page.getByRole("tab", { name: "Diagram" }).click();
  await ide.deselect();
  await ide.set("inheritance", "true");
  await ide.runToEnd();
  await expect(job).toContainText("response time 7 ms");
  await expect.poll(() => redPlaces(track)).toEqual([]);
});

test("one miss among 50,000 jobs stays in sight, and the maximum leads to it", async ({ ide, page }) => {
  await ide.openFile(
    kernelModel(
      'let n = 0; tt.createPeriodicTask("t", 0, 0.001, function* () { yield n++ === 35000 ? 0.0012 : 0.0002; });',
      { stopTime: 50 },
    ),
  );
  await ide.runToEnd();
  await expect.poll(() => redPlaces(page.getByRole("img", { name: "Schedule of t" }))).toEqual([0.7]);
  await page.getByRole("tab", { name: "Statistics" }).click();
  await page.getByRole("table").getByRole("button", { name: "1.2 ms" }).click();
  await expect(page.locator(".time-marks .cursor")).toHaveText("35 s");
  await expect(page.getByRole("region", { name: "Job" })).toContainText("t, job 35001");
});

test("a task set is tried without code, and its statistics stand beside the analysis", async ({ ide, page }) => {
  await ide.startEmpty();
  await ide.libraryItem("Task set").click();
  await ide.button("Add a task").click();
  await ide.set("Name of task 3", "=1+1");
  await expect(page.getByRole("group", { name: "Task table" })).toContainText("Task 3: its name is 2.");
  await ide.set("Name of task 3", "@slowest");
  await ide.set("Period of task 3", "500 ms");
  await ide.set("Cost of task 3", "10 ms");
  await ide.button("Remove task 1").click();
  await page.keyboard.press("Backspace");
  await page.keyboard.press("ControlOrMeta+Z");
  await ide.set("Deadline of task 2", "80 ms");
  await ide.runToEnd();
  await page.getByRole("tab", { name: "Statistics" }).click();

  // R = 50 + ⌈R / 50⌉ · 20 settles at 90 ms, and with 10 ms more at 100.
  const slow = page.getByRole("row", { name: /^cpu\/slow / });
  await expect(slow.getByRole("cell").nth(5)).toHaveText("90 ms");
  await expect(slow.getByRole("cell").nth(6)).toHaveText("90 ms");
  await slow.getByRole("button", { name: "cpu/slow" }).click();
  const jitter = page.getByRole("region", { name: "Jitter of slow" });
  await expect(jitter).toContainText("Start jitter 20 ms");
  await expect(jitter.getByRole("img", { name: "Histogram of the time from arrival to end" })).toContainText("bound");
  expect((await new AxeBuilder({ page }).include(".dock-bottom").include(".inspector").analyze()).violations).toEqual(
    [],
  );

  const download = page.waitForEvent("download");
  await ide.button("Download the tasks' statistics as CSV").click();
  expect(await readFile(await (await download).path(), "utf8")).toMatch(
    /^cpu\/@slowest,[\d.]+,3,0,[\d.]+,[\d.]+,0.1,0.1,/m,
  );

  await ide.field("Policy").selectOption("prioEDF");
  await ide.runToEnd();
  await expect(slow.getByRole("cell").nth(2)).toHaveText("0");
  await expect(jitter).toContainText("does not apply: it needs fixed priorities");
});

test("a deadlock is named among the problems", async ({ ide, page }) => {
  await ide.openFile(
    kernelModel(`tt.createMonitor("a"); tt.createMonitor("b");
      const both = (first, second) => function* () { yield tt.enterMonitor(first); yield tt.sleep(0.1); yield tt.enterMonitor(second); };
      tt.createTask("left", 0, 1, both("a", "b")); tt.createTask("right", 0, 1, both("b", "a"));`),
  );
  await ide.runToEnd();
  await expect(page.getByRole("list", { name: "Problems" })).toContainText('Deadlock: "left" → "right" → "left"');
});

test("a battery wired to the energy ports stops its kernel, and shows its level at the cursor", async ({
  ide,
  page,
}) => {
  await ide.openFile(
    kernelModel(
      'tt.setKernelParameter("energyconsumption", 2); tt.createPeriodicTask("t", 0, 0.2, function* () { yield 0.05; });',
    ),
  );
  await ide.drop("Battery", 120, 60);
  await ide.block("cpu").click();
  await page.getByText("Clock and energy").click();
  await ide.field("Energy ports").check();
  await ide.wire("cpu", "power", "battery", "power");
  await ide.wire("battery", "energy", "cpu", "energy");
  await ide.runToEnd();
  await expect(ide.block("battery")).toContainText("0 J");
  await expect(page.getByRole("button", { name: "t idle 15%" })).toBeVisible();
  const track = page.getByRole("img", { name: "Schedule of t" });
  await track.click({ position: { x: 0.2 * (await boxOf(track)).width - 1, y: 11 } });
  await expect(ide.block("battery")).toContainText("0.6 J");
});
