import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { CLI, expect, kernelModel, test } from "./ide";

const MARKUP = '<img src=x onerror="alert(1)">, $HOME';

/** Logs `gain` times the time, ten times a second from 0.05 s on, and a random number. A gain of 3 fails. */
const MODEL = {
  ...kernelModel(""),
  parameters: { gain: 1, label: "plain" },
  blocks: [{ id: "cpu", type: "kernel", params: { init: "cpu.ts", arg: { gain: "=gain", label: "=label" } } }],
  files: {
    "cpu.ts": `export default function (tt, { gain, label }) {
  if (gain === 3) throw new Error(label);
  while (gain < 0);
  tt.initKernel("prioFP");
  tt.createLog("ramp");
  tt.createLog("luck");
  tt.createPeriodicTask("task", 0.05, 0.1, () => {
    tt.logValue("ramp", gain * tt.currentTime());
    tt.logValue("luck", Math.random());
    return -1;
  });
}`,
  },
  metrics: { reached: { log: "cpu/ramp", measure: "last" }, luck: { log: "cpu/luck", measure: "mean" } },
  experiments: {
    gains: { parameters: { gain: [1, 2, 3], label: [MARKUP] }, seeds: { from: 1, to: 2 }, stopTime: 2 },
  },
};

const showExperiments = (page: Page) => page.getByRole("tab", { name: "Experiments" }).click();
const runsOf = (page: Page) => page.getByRole("grid", { name: "Runs" }).getByRole("rowgroup").getByRole("row");
const resultsOf = (page: Page) => page.getByRole("region", { name: "Results of experiments" });
const withoutTiming = (csv: string) => csv.replace(/,[^,\n]*$/gm, "");

async function enter(page: Page, label: string, text: string) {
  await page.locator(".experiments").getByLabel(label, { exact: true }).fill(text);
  await page.keyboard.press("Enter");
}

async function drop(page: Page, files: Record<string, string>) {
  const dataTransfer = await page.evaluateHandle((texts) => {
    const transfer = new DataTransfer();
    for (const [name, text] of Object.entries(texts)) transfer.items.add(new File([text], name));
    return transfer;
  }, files);
  await page.locator(".workbench").dispatchEvent("drop", { dataTransfer });
}

test("a sweep has the command line's rows, and each can be opened", async ({ ide, page }, { outputDir }) => {
  mkdirSync(outputDir, { recursive: true });
  const [file, folder] = [`${outputDir}/test.tickloom.json`, `${outputDir}/swept`];
  writeFileSync(file, JSON.stringify({ format: "tickloom/1", name: "Test", ...MODEL }));
  execFileSync(process.execPath, [CLI, "sweep", file, "--experiment", "gains", "--out", folder], { stdio: "pipe" });
  const table = readFileSync(`${folder}/runs.csv`, "utf8");

  await ide.openFile(MODEL);
  await ide.set("Seed", "77");
  await showExperiments(page);
  await ide.button("Run the experiment").click();
  await expect(resultsOf(page)).toContainText("6 runs, 2 failed");
  const download = page.waitForEvent("download");
  await ide.button("Export runs.csv").click();
  expect(withoutTiming(readFileSync(await (await download).path(), "utf8"))).toBe(withoutTiming(table));
  await expect(runsOf(page).last().getByRole("gridcell").last()).toContainText(MARKUP);
  await expect(page.locator(".experiments img")).toHaveCount(0);
  expect((await new AxeBuilder({ page }).include(".experiments").analyze()).violations).toEqual([]);

  // The last job before the sweep's 2 s is at 1.95 s, so a gain of 2 reaches 3.9.
  const byReach = page.getByRole("columnheader", { name: "reached" });
  await byReach.click();
  await byReach.click();
  await expect(runsOf(page).first()).toContainText("3.9");
  const luck = await runsOf(page).nth(1).getByRole("gridcell").nth(6).innerText();

  await enter(page, "Stop time", "3 s");
  await expect(resultsOf(page)).toContainText("Out of date");
  await runsOf(page).nth(1).click();
  await expect(page.getByRole("region", { name: "The open run" })).toContainText(
    `Run 4 of “gains”: gain = 2, label = ${MARKUP}, seed 2, until 2 s`,
  );
  await expect(ide.status).toContainText(/^Finished.* 2 s simulated/);
  await page.getByRole("tab", { name: "Metrics" }).click();
  await expect(page.getByRole("list", { name: "Metrics" })).toContainText(new RegExp(`reached.*3\\.9.*luck.*${luck}`));

  // The user's model is back, with its history.
  await ide.button("Back to the experiment").click();
  await expect(ide.status).toContainText("seed 77");
  await ide.button("Undo").click();
  await expect(page.locator(".experiments").getByLabel("Stop time")).toHaveValue("2 s");
  await expect(resultsOf(page)).not.toContainText("Out of date");

  await ide.menu("New model");
  await expect(ide.button("Model: Test")).toBeHidden();
  await drop(page, { "runs.csv": "time,y\n0,1\n" });
  await expect(page.getByRole("alert")).toContainText("runs.csv: It is no table of runs");
  const manifest = readFileSync(`${folder}/sweep.json`, "utf8");
  await drop(page, { "runs.csv": table.replace(/^2,/m, "7,"), "sweep.json": manifest });
  await expect(page.getByRole("alert")).toContainText("Row 4 is no run of the sweep");
  await drop(page, { "runs.csv": table });
  await expect(runsOf(page)).toHaveCount(6);
  await runsOf(page).first().click();
  const chooser = page.waitForEvent("filechooser");
  await ide.button("Open the folder…").click();
  await (await chooser).setFiles(folder);
  await expect(resultsOf(page)).toContainText('not of the open model, but of "Test"');
  await expect(page.getByLabel("Shown results").getByRole("option")).toHaveCount(3);
  await page.getByRole("grid", { name: "Runs" }).press("ArrowDown");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("region", { name: "The open run" })).toContainText("waits until you press Run");
  await ide.runToEnd();
  await expect(page.getByRole("list", { name: "Metrics" })).toContainText(/reached.*1\.95/);
});

test("an experiment is set up in the view, and runs that never end are cancelled or cut off", async ({ ide, page }) => {
  await ide.openFile({ ...MODEL, experiments: undefined, metrics: { reached: MODEL.metrics.reached } });
  await showExperiments(page);
  await ide.button("Metrics 1").click();
  await page.getByRole("region", { name: "New metric" }).getByLabel("Source").selectOption("Formula");
  await enter(page, "Formula", "2 * reached");
  await enter(page, "Name", "twice");
  await expect(page.locator(".experiments .metrics li strong")).toHaveText(["reached", "twice"]);
  await ide.button("Experiment").click();
  await ide.button("Add an experiment").click();
  await enter(page, "Name", "mine");
  await page.getByLabel("Vary a parameter").selectOption("gain");
  await enter(page, "gain: values", "1, 1");
  await expect(page.getByRole("group", { name: "gain" })).toContainText("has 1 twice");
  await enter(page, "gain: values", "1, -1");
  await enter(page, "Seeds: to", "2");
  await expect(page.getByText("4 runs = 2 of gain × 2 seeds")).toBeVisible();

  await ide.button("Run the experiment").click();
  await expect(runsOf(page)).toHaveCount(2);
  // A reload would lose the sweep, so the browser asks first.
  const questions: string[] = [];
  page.on("dialog", (dialog) => void dialog.dismiss().then(() => questions.push(dialog.type())));
  await page.evaluate(() => void setTimeout(() => location.reload()));
  await expect.poll(() => questions).toEqual(["beforeunload"]);
  await page.getByRole("tab", { name: "Diagram" }).click();
  await showExperiments(page);
  await ide.button("Cancel").click();
  await expect(resultsOf(page)).toContainText("2 runs, 2 not done");
  await expect(resultsOf(page)).toContainText("The seeds change nothing");
  await expect(page.locator("iframe")).toHaveCount(0);

  // Whatever is done to an opened run stays out of the user's model.
  await runsOf(page).first().click();
  await expect(ide.button("Model: Test, run 1")).toBeVisible();
  await ide.set("gain", "5");
  await expect(page.getByRole("region", { name: "The open run" })).toContainText("a model of its own");
  await ide.button("Back to the experiment").click();
  await expect(ide.button("Model: Test")).toBeVisible();

  await enter(page, "gain: values", "-1");
  await enter(page, "Time limit", "100 ms");
  await ide.button("Run the experiment").click();
  await expect(resultsOf(page)).toContainText("2 runs, 2 timed out");

  await ide.button("Delete the experiment").click();
  await ide.button("Undo").click();
  await expect(page.getByText("Saved", { exact: true })).toBeVisible();
  // These results are quickly made again, so nothing is asked.
  await page.reload();
  expect(questions).toHaveLength(1);
  const { parameters, experiments } = await ide.download("Download model");
  expect(parameters).toEqual(MODEL.parameters);
  expect(experiments).toEqual({
    mine: { parameters: { gain: [-1] }, seeds: { from: 1, to: 2 }, timeLimit: 0.1 },
  });
});
