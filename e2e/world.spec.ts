import AxeBuilder from "@axe-core/playwright";
import type { Locator } from "@playwright/test";
import { exported } from "./downloads";
import { expect, type Ide, test } from "./ide";
import { boxOf } from "./places";

const pictureOf = ({ page }: Ide) => page.getByRole("img", { name: /^The world from above/ });
const thingOf = ({ page }: Ide, name: string) => page.getByRole("button", { name: new RegExp(`^${name}, node`) });

/** How many of the canvas's pixels under a thing have the colour of a token. */
function pixelsOf(thing: Locator, token: string): Promise<number> {
  return thing.evaluate((button, name) => {
    const canvas = document.querySelector<HTMLCanvasElement>(".world canvas")!;
    const [box, whole] = [button.getBoundingClientRect(), canvas.getBoundingClientRect()];
    const { data } = canvas.getContext("2d")!.getImageData(box.x - whole.x, box.y - whole.y, box.width, box.height);
    const colour = getComputedStyle(canvas).getPropertyValue(`--${name}`).trim();
    const wanted = [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
    let count = 0;
    for (let at = 0; at < data.length; at += 4)
      count += Number(wanted.every((level, part) => Math.abs(data[at + part] - level) < 24) && data[at + 3] > 200);
    return count;
  }, token);
}

test("the tunnel plays, and its picture tells the story in both directions", async ({ ide, page }, info) => {
  await page.goto("/?example=tunnel");
  await expect(page.getByRole("tab", { name: "World" })).toHaveAttribute("aria-selected", "true");
  await ide.runToEnd();
  const [picture, slider] = [pictureOf(ide), page.getByRole("slider", { name: "Time in the world" })];
  const story = page.getByRole("list", { name: "Story" });
  for (const event of ["Accident", "Partition", "Order", "Reconnected"]) await expect(story).toContainText(event);

  /** Whether mote 3 is crossed out, and mote 9 in the colour of a warning. */
  const signs = async () => [
    (await pixelsOf(thingOf(ide, "mote3"), "error")) > 20,
    (await pixelsOf(thingOf(ide, "mote9"), "warning")) > 20,
  ];
  async function look(seconds: number, name: string, description: RegExp, expected: boolean[]) {
    await slider.fill(String(Math.round(seconds / 0.3)));
    await expect(picture).toHaveAccessibleDescription(description);
    await expect.poll(signs).toEqual(expected);
    await page.locator(".world").screenshot({ path: info.outputPath(`${name}.png`) });
  }
  await look(270, "repaired", /^At 270 s.*Dead: mote3, mote4, mote7, mote8\..*in one piece.*Routes:.*to robot2/, [
    true,
    false,
  ]);
  await look(45, "partition", /^At 45 s.*in 3 pieces.*mote5, mote6; mote9, mote10.*mote9 overdue/, [true, true]);
  await look(15, "before", /^At 15 s(?!.*Dead).*in one piece.*Routes:.*mote10 to/, [false, false]);

  await ide.button("Play").click();
  await expect.poll(signs).toEqual([true, true]);
  await ide.button("Stop playing").click();
  await expect(page.locator(".time-marks .cursor")).not.toHaveText("15 s");

  await story.getByRole("button", { name: "Accident" }).click();
  await expect(page.locator(".time-marks .cursor")).toHaveText("20 s");
  await expect(page.locator(".world-caption")).toContainText("Accident: motes 3, 4, 7, 8");
  expect((await new AxeBuilder({ page }).include(".world").analyze()).violations).toEqual([]);
  await page.getByRole("switch", { name: "Dead" }).click();
  await expect(thingOf(ide, "mote3")).toBeHidden();

  await page.emulateMedia({ colorScheme: "dark" });
  await slider.fill("620");
  const figure = await exported(ide, "Download the world", "SVG");
  for (const words of ["t = 186 s", "Radio reach", "10"]) expect(figure).toContain(`>${words}</text>`);
  expect(figure).not.toContain(">Dead<");
  // The dark theme's text.
  expect(figure).not.toMatch(/#e7eaf0|231,234,240/i);
  expect(await exported(ide, "Download the world", "PNG")).toMatch(/^.PNG/);
  expect(await exported(ide, "Download the world", "CSV")).toMatch(/^0,mote3,node,[\d.]+,/m);
});

test("dragging and destroying edit the model, and are undone", async ({ ide, page }) => {
  await ide.openExample("hidden-terminal");
  await page.getByRole("tab", { name: "World" }).click();
  const [picture, east] = [pictureOf(ide), thingOf(ide, "east")];
  await expect(picture).toHaveAccessibleDescription(/in one piece/);
  const { x, y } = await boxOf(east);
  await east.hover();
  await page.mouse.down();
  await page.mouse.move(x + 130, y - 100, { steps: 4 });
  await page.mouse.up();
  await ide.button("Fit the world").click();
  await east.press("Shift+ArrowRight");
  await expect(picture).toHaveAccessibleDescription(/in 2 pieces: west, base; east/);
  const { blocks, parameters } = await ide.download("Download model");
  expect(parameters).toEqual({ spacing: 60 });
  expect(blocks.at(-1).params.x).toBeGreaterThan(80);
  // One step for the nudge, and one for the drag.
  await ide.button("Undo").click();
  await ide.button("Undo").click();
  await expect(ide.button("Undo")).toBeDisabled();
  await expect(picture).toHaveAccessibleDescription(/in one piece/);

  await ide.runToEnd();
  await page.getByRole("slider", { name: "Time in the world" }).fill("400");
  await east.click();
  await page.getByRole("menuitem", { name: "Destroy at 200 ms" }).click();
  await ide.runToEnd();
  await expect(picture).toHaveAccessibleDescription(/^At 200 ms.*Dead: east/);
  await east.click();
  await page.getByRole("menuitem", { name: "Remove the fault at 200 ms" }).click();
  await ide.runToEnd();
  await expect(picture).toHaveAccessibleDescription(/^At 200 ms(?!.*Dead)/);
});
