import { expect, test } from "./ide";
import { boxOf } from "./places";

const MODEL = {
  settings: { stopTime: 100 },
  parameters: { k: 2 },
  blocks: [
    { id: "c", type: "constant", params: { value: "=k" } },
    { id: "y", type: "scope" },
  ],
  wires: [{ from: "c.out", to: "y.in1" }],
};

test("a slider reruns a model that is at rest, and tunes one that is paced", async ({ ide, page }) => {
  const levels = async () => [...new Set((await ide.plotted("y"))[0]?.y)];
  const slider = ide.field("Tune k");
  await ide.openFile(MODEL);
  await ide.runToEnd();
  await ide.button("Add a slider for k").click();

  const { x, y, width, height } = await boxOf(slider);
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + 0.75 * width, y + height / 2);
  await expect(ide.field("k")).not.toHaveValue("2");
  await page.mouse.move(x + width, y + height / 2, { steps: 5 });
  await page.mouse.up();
  await expect.poll(levels).toEqual([4]);
  await page.keyboard.press("ControlOrMeta+Z");
  await expect(ide.field("k")).toHaveValue("2");

  await page.getByLabel("Speed").selectOption("1");
  await ide.button("Run").click();
  await expect.poll(levels).toEqual([2]);
  await slider.press("Home");
  await expect.poll(levels).toEqual([2, 0]);
  await expect(ide.status).not.toContainText("Out of date");
});
