import { readFile } from "node:fs/promises";
import AxeBuilder from "@axe-core/playwright";
import { expect, kernelModel, test } from "./ide";

async function seriousViolations(page) {
  const { violations } = await new AxeBuilder({ page }).include("[role=dialog]").analyze();
  return violations.filter(({ impact }) => impact === "serious" || impact === "critical").map(({ id }) => id);
}

test("the gallery, the palette, Find and the file tree lead where they say", async ({ ide, page }) => {
  const dialog = page.getByRole("dialog");
  await ide.openExample("three-servos");
  await ide.button("Examples").click();
  await expect(dialog.getByRole("listitem").first()).toContainText("Tunnel");
  await expect(dialog.locator("img").first()).not.toHaveJSProperty("naturalWidth", 0);
  expect(await seriousViolations(page)).toEqual([]);
  await dialog.getByRole("button", { name: /^Control loop over CAN/ }).click();
  await expect(ide.block("bus")).toBeVisible();

  await page.emulateMedia({ colorScheme: "dark" });
  await page.keyboard.press("Shift+?");
  await expect(dialog).toContainText(/Undo.*Ctrl\+Z/);
  expect(await seriousViolations(page)).toEqual([]);
  await page.keyboard.press("Escape");

  await page.keyboard.press("ControlOrMeta+K");
  await dialog.getByRole("combobox").fill("three ser");
  await expect(dialog.getByRole("option").first()).toContainText("Three servos");
  expect(await seriousViolations(page)).toEqual([]);
  await page.keyboard.press("Enter");
  await expect(ide.block("servo1")).toBeVisible();

  await page.getByRole("tab", { name: "Files" }).click();
  await ide.button("servos.ts").press("F2");
  await page.keyboard.type("code/loops\n");
  await expect(ide.button("loops.ts")).toBeVisible();

  await page.keyboard.press("ControlOrMeta+F");
  await dialog.getByRole("combobox").fill("code/loops");
  await expect(dialog.getByRole("option")).toHaveText(["init = code/loops.tscpu"]);
  await page.keyboard.press("Enter");
  await expect(ide.field("Name")).toHaveValue("cpu");
});

test("what is typed straight after a dialog's key never reaches the diagram", async ({ ide, page }) => {
  await ide.openExample("three-servos");
  await ide.block("servo1").click();
  // As on a slow connection, nothing more arrives.
  await page.route("**/assets/*.js", () => {});
  for (const key of ["ControlOrMeta+K", "ControlOrMeta+F"]) {
    await page.keyboard.press(key);
    await page.keyboard.type("run");
    await expect(page.getByRole("dialog").getByRole("combobox")).toHaveValue("run");
    await page.keyboard.press("Escape");
    await expect(page.getByRole("dialog")).toHaveCount(0);
  }
  await ide.block("servo1").click();
  for (const key of ["?", "Delete"]) await page.keyboard.press(key);
  await expect(ide.block("servo1")).toBeVisible();
  await expect(ide.button("Undo")).toBeDisabled();
});

test("a report stands alone, with diagram, plots and statistics, and names in it stay text", async ({ ide, page }) => {
  const name = `</td><script>document.title="ran"</script>`;
  const description = `"><img src=x onerror=alert(1)>`;
  await ide.openFile({
    ...kernelModel(`tt.createPeriodicTask('${name}', 0, 0.25, function* () { yield 0.1; });`),
    description,
  });
  await ide.runToEnd();
  const download = page.waitForEvent("download");
  await ide.menu("Download a report");
  const report = await page.context().newPage();
  await report.setContent(await readFile(await (await download).path(), "utf8"));

  await expect(report.getByRole("heading")).toHaveText(["Test", "Results", "Statistics"]);
  await expect(report.getByText(description)).toBeVisible();
  // A tenth of a second in every quarter.
  await expect(report.getByRole("row").last().getByRole("cell")).toContainText([`cpu/${name}`, "40.0%", "100 ms"]);
  await expect(report.getByRole("img")).toHaveCount(2);
  for (const picture of await report.getByRole("img").all())
    await expect(picture).not.toHaveJSProperty("naturalWidth", 0);
});
