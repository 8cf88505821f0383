import { expect, kernelModel, test } from "./ide";
import { rightClick } from "./places";

test("stepping through generator, buffer and processor gives the textbook's table, and goes back to the start", async ({
  ide,
  page,
}) => {
  await ide.openExample("generator-buffer-processor");
  await page.getByRole("tab", { name: "Model" }).click();
  await page.getByRole("tab", { name: "Messages" }).click();
  const nextTimes = page.getByRole("grid", { name: "Model tree" }).locator("[role=gridcell]:last-child");
  const current = page.getByRole("grid", { name: "Messages" }).getByRole("row", { selected: true });

  // The time, who gets (*, t), who gets (x, t) and after how long, and tN of the model, GEN, B+P, BUF and PROC.
  const TABLE = [
    [1, "GEN", "BUF", 1, "2 2 3 3 ∞"],
    [2, "GEN", "BUF", 1, "3 4 3 3 ∞"],
    [3, "BUF", "PROC", 3, "4 4 4 4 4"],
    [4, "GEN", "BUF", 1, "4 6 4 4 4"],
    [4, "BUF", "PROC", 1, "4 6 4 7 4"],
    [4, "PROC", undefined, undefined, "6 6 6 7 6"],
  ] as const;
  let transitions = 0;
  for (const [time, sender, receiver, elapsed, times] of TABLE) {
    await ide.button("Step").click();
    await expect(ide.status).toContainText(`Paused #${++transitions} `);
    await expect(
      page.getByRole("row", { name: new RegExp(`^${transitions} .*\\(\\*, ${time}\\).*${sender} is due`) }),
    ).toBeVisible();
    if (receiver) {
      await page.keyboard.press(".");
      transitions++;
      await expect(
        page.getByRole("row", {
          name: new RegExp(`^${transitions} .*\\(x, ${time}\\).*${receiver} gets .* ${elapsed} s after`),
        }),
      ).toBeVisible();
    }
    await expect(current).toContainText(`(done, ${times[0]})modelroot`);
    await expect(nextTimes).toHaveText(times.split(" "));
  }
  await page.keyboard.press("Shift+Comma");
  await expect(ide.status).toContainText("Paused #6 ");
  for (let left = 6; left > 0; left--) await ide.button("Step back").click();
  await expect(ide.status).toContainText("Paused #0 Next: GEN, in 1 s");
  await expect(nextTimes).toHaveText(["1", "1", "∞", "∞", "∞"]);
});

test("a breakpoint on a missed deadline tells which tasks took the time", async ({ ide, page }) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  await ide.openExample("three-servos");
  await rightClick(ide.block("cpu"));
  await page.getByRole("menuitem", { name: /misses a deadline/ }).click();
  await ide.button("Run").click();
  // Each job takes 2 ms. Those with the periods 4 and 5 ms leave nothing of the first 6 ms.
  await expect(page.getByRole("alert")).toContainText("pid1 on cpu misses its deadline, at 0.006 s");
  await expect(page.getByRole("region", { name: "Job" })).toContainText(/delayed by pid3 \(4 ms\), pid2 \(2 ms\)/);
  // In a window this low, the details open over where the row was.
  await expect(page.getByRole("img", { name: "Schedule of pid1" })).toBeInViewport({ ratio: 0.9 });
  await page.getByRole("tab", { name: "State" }).click();
  await expect(page.getByRole("region", { name: "State of cpu" })).toContainText("pid2, pid1");
});

test("a breakpoint set in the gutter of a paused run stops it after that line", async ({ ide, page }) => {
  await ide.openFile(
    kernelModel(
      'tt.createPeriodicTask("t", 0, 0.25, function* () {\nyield 0.1;\nif (tt.currentTime() > 0.5)\nyield 0.05;\n});',
    ),
  );
  await ide.button("Step").click();
  await expect(ide.status).toContainText("Paused #1 ");
  await ide.block("cpu").dblclick();
  await ide.editor.getByText("0.05").click();
  await page.keyboard.press("F9");
  await ide.button("Run").click();
  await expect(page.getByText("The code has passed cpu.ts:6, at 0.6 s")).toBeVisible();
  await expect(ide.editor).toContainText(/0.05;.*cpu\/t.running/);
});
