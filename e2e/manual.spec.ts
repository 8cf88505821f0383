import AxeBuilder from "@axe-core/playwright";
import { expect, test } from "./ide";
import { boxOf } from "./places";

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

test("the tutorial, followed beside the canvas, leads from nothing to a loop over CAN", async ({ ide, page }) => {
  const diagram = page.locator(".diagram");
  async function choose(name: string, id: string) {
    await page.locator(".chooser input").fill(name);
    await page.keyboard.press("Enter");
    await expect(ide.field("Name")).toHaveValue(id);
  }
  await ide.startEmpty();
  await ide.button("take the tutorial").click();
  await expect(page.getByRole("heading", { name: "1. Draw the loop" })).toBeVisible();
  await ide.button("Hide the library").click();

  await diagram.dblclick({ position: { x: 60, y: 90 } });
  await choose("step", "step");
  for (const [name, id] of Object.entries({ kernel: "cpu", transfer: "plant", scope: "scope" })) {
    await page.keyboard.press("/");
    await choose(name, id);
  }
  // The scope is selected, and its wire lies over this port.
  await ide.wire("plant", "out", "cpu", "in2");
  await expect(ide.wires).toHaveCount(4);
  await ide.block("plant").click();
  await ide.set("Denominator", "[1 0]");

  const feedback = await boxOf(page.getByLabel("Wire from plant out to cpu in2"));
  await page.mouse.click(feedback.x + feedback.width / 2, feedback.y + feedback.height - 1);
  await page.keyboard.press("Delete");
  await expect(ide.wires).toHaveCount(3);
  const port = await boxOf(ide.block("plant").locator(".source"));
  await page.mouse.move(port.x + 4, port.y);
  await page.mouse.down();
  await page.mouse.move(port.x + 40, port.y + 140, { steps: 3 });
  await page.mouse.up();
  await choose("kernel", "cpu2");
  await ide.set("Name", "sensor");
  await diagram.dblclick({ position: { x: 230, y: 250 } });
  await choose("network", "bus");
  await ide.field("Protocol").selectOption("can");
  await ide.set("Rate (bit/s)", "32000");
  for (const id of ["cpu", "sensor"]) await ide.block(id).locator(".join-handle").dragTo(ide.block("bus"));

  for (const [id, word] of Object.entries({ sensor: "sendMsg", cpu: "getMsg" })) {
    await page.getByRole("tab", { name: "Diagram" }).click();
    await ide.block(id).dblclick();
    await page.locator(".sample", { hasText: word }).getByRole("button").click();
    await expect(page.locator(".sample", { hasText: word }).getByRole("button")).toHaveText("Copied");
    await ide.editor.click();
    await page.keyboard.press("ControlOrMeta+A");
    await page.keyboard.press("ControlOrMeta+V");
    await expect(ide.editor).toContainText(word);
  }
  await ide.runToEnd();
  // tests/docs/samples.test.ts has the theory.
  const peak = async () => Math.max(...((await ide.plotted("scope"))[0]?.y ?? []));
  await expect.poll(peak).toBeCloseTo(1.2024375, 5);

  const plot = page.getByRole("img", { name: "Plot of scope", exact: true });
  const { x, y, width } = await boxOf(plot);
  await page.mouse.click(x + 0.19 * width, y + 40, { button: "right" });
  await page.getByRole("menuitem", { name: "Why did plant change?" }).click();
  await expect(page.getByRole("region", { name: "Chain of causes" }).locator("li data")).toHaveText(["16 ms", "2 ms"]);
});

test("the manual is searched and followed with the keyboard, and opens at a block's reference", async ({
  ide,
  page,
}) => {
  const manual = page.getByRole("complementary", { name: "Manual" });
  const heading = (name) => manual.getByRole("heading", { name, exact: true });
  await ide.openExample("three-servos");
  await ide.block("cpu").click();
  await page.keyboard.press("F1");
  await expect(heading("The Tickloom manual")).toBeFocused();
  // Its keys are its own.
  await page.keyboard.press("Delete");
  await expect(ide.block("cpu")).toBeVisible();

  await manual.getByRole("combobox").fill("flexray minislot");
  await expect(manual.getByRole("option").first()).toContainText("FlexRay in Networks");
  await page.keyboard.press("Enter");
  await expect(heading("FlexRay")).toBeInViewport();

  await page.getByRole("region", { name: "Inspector" }).getByRole("button", { name: "Manual" }).click();
  await expect(heading("Kernel: kernel")).toBeFocused();
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await expect(heading("The kernel")).toBeInViewport();
  await ide.button("Back").click();
  await expect(heading("Kernel: kernel")).toBeInViewport();

  await ide.button("Contents").click();
  expect((await new AxeBuilder({ page }).include(".help").analyze()).violations).toEqual([]);
  await page.keyboard.press("Escape");
  await expect(manual).toHaveCount(0);
});
