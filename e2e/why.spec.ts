import { expect, test } from "./ide";

test("Why? of an actuation in the CAN example gives links that add up to the measured latency", async ({
  ide,
  page,
}) => {
  await ide.openExample("can-loop");
  await ide.runToEnd();
  const ages = (await ide.download("Download results")).logs["actuator/latency"].map(([, age]) => age);

  await page.getByRole("tab", { name: "Statistics" }).click();
  await page.getByRole("table", { name: "Latencies" }).getByTitle("Why did it take so long?").click();
  const chain = page.getByRole("region", { name: "Chain of causes" });
  await expect(chain).toContainText(/Sampled in1.*Waited for the bus.*Transmitted.*Wrote out1.*Reached/);
  const delays = await chain.locator("li data").evaluateAll((all) => all.map((delay) => Number(delay.value)));
  expect(delays.reduce((sum, delay) => sum + delay)).toBeCloseTo(Math.max(...ages), 12);
  // Three executions and two frames of 80 bits at 80 kbit/s. All else is waiting.
  const work = chain.locator("li:not(.waiting) data");
  await expect(work).toHaveText(["100 µs", "1 ms", "500 µs", "1 ms", "100 µs"]);

  // A link leads to its frame, which can be asked about in turn.
  await chain.getByRole("button", { name: "Transmitted" }).last().click();
  const frame = page.getByRole("region", { name: "Frame" });
  await expect(frame).toContainText("node 2 (controller) to node 3 (actuator)");
  await frame.getByRole("button", { name: "Why?" }).click();
  await expect(chain).toContainText("Delivered to node 3 (actuator)");
  await chain
    .getByRole("listitem")
    .filter({ hasText: "Sampled" })
    .getByRole("button", { name: /^nodes\.ts:/ })
    .click();
  await expect(ide.editor).toContainText("tt.analogIn(1)");
});
