import { readFile } from "node:fs/promises";
import AxeBuilder from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { expect, Ide, test } from "./ide";
import { boxOf, centreOf, rightClick } from "./places";

type Point = { x: number; y: number };

async function drag({ mouse }: Page, from: Point, to: Point, button: "left" | "middle" | "right" = "left") {
  await mouse.move(from.x, from.y);
  await mouse.down({ button });
  // A block follows the pointer only from where the drag is recognised.
  await mouse.move(from.x + 5, from.y);
  await mouse.move(to.x, to.y, { steps: 3 });
  await mouse.up({ button });
}

/** Types into the popup that is open, and takes its first match. */
async function choose(page: Page, text: string) {
  await expect(page.getByRole("dialog").getByRole("combobox")).toBeFocused();
  await page.keyboard.insertText(text);
  await page.keyboard.press("Enter");
}

const wire = (page: Page, ends: string) => page.getByRole("group", { name: `Wire from ${ends}`, exact: true });

// The diagram listens for fingers only on a screen that has them.
test.use({ hasTouch: true });

test("blocks are added, wired, spliced, branched, copied and renamed with the mouse", async ({
  ide,
  page,
  context,
}) => {
  await ide.startEmpty();
  const canvas = await boxOf(page.locator(".diagram"));
  const at = (x: number, y: number) => ({ x: canvas.x + x, y: canvas.y + y });

  await page.mouse.dblclick(at(100, 120).x, at(100, 120).y);
  await expect(page.getByRole("dialog", { name: "Add a block" })).toBeVisible();
  expect((await new AxeBuilder({ page }).include(".chooser").analyze()).violations).toEqual([]);
  await choose(page, "constant 3");
  await expect(ide.block("constant")).toContainText("3");

  const source = await boxOf(ide.block("constant"));
  await drag(page, { x: source.x + source.width + 4, y: source.y + source.height / 2 }, at(600, 120));
  await choose(page, "display");
  await expect(wire(page, "constant out to display in")).toBeAttached();

  await ide.drop("Gain", 450, 120);
  await expect(wire(page, "constant out to gain in")).toBeAttached();
  await expect(wire(page, "gain out to display in")).toBeAttached();

  await drag(page, await centreOf(ide.block("gain")), at(450, 300), "right");
  await expect(ide.block("gain2")).toBeVisible();
  await expect(page.getByRole("menu")).toHaveCount(0);

  const ringOf = (id: string, side: string) =>
    ide
      .block(id)
      .locator(`.port.${side}`)
      .evaluate((port) => getComputedStyle(port, "::after").boxShadow);
  const [unlit, outlet] = [await ringOf("gain2", "target"), await boxOf(ide.block("gain"))];
  await page.mouse.move(outlet.x + outlet.width + 4, outlet.y + outlet.height / 2);
  await page.mouse.down();
  await page.mouse.move(at(700, 250).x, at(700, 250).y, { steps: 3 });
  await expect.poll(() => ringOf("gain2", "target")).not.toBe(unlit);
  expect(await ringOf("gain2", "source")).toBe(unlit);
  await page.mouse.up();
  await expect(page.getByRole("dialog").getByRole("combobox")).toBeFocused();
  await page.keyboard.press("Escape");
  await ide.block("gain2").click();

  await drag(page, await centreOf(ide.block("gain2")), at(300, 120));
  await expect(wire(page, "gain2 out to gain in")).toBeAttached();
  await page.keyboard.press("Shift+Delete");
  await expect(wire(page, "constant out to gain in")).toBeAttached();

  await page.keyboard.down("ControlOrMeta");
  await drag(page, at(250, 120), at(350, 300));
  await page.keyboard.up("ControlOrMeta");
  await choose(page, "sum");
  await expect(wire(page, "constant out to sum in1")).toBeAttached();

  await ide.block("gain").click();
  await ide.block("sum").click({ modifiers: ["ControlOrMeta"] });
  await expect(wire(page, "gain out to sum in2")).toBeAttached();

  await page.keyboard.press("F2");
  await page.keyboard.type("gain");
  await expect(page.getByRole("alert")).toContainText('There is already a block "gain"');
  await page.keyboard.type(" total\n");
  await expect(wire(page, "gain out to gain total in2")).toBeAttached();

  await rightClick(ide.block("gain"));
  await expect(page.getByRole("menu")).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(page.getByRole("menu")).toHaveCount(0);

  for (let gesture = 0; gesture < 8; gesture++) await page.keyboard.press("ControlOrMeta+Z");
  await expect(page.locator(".react-flow__node")).toHaveCount(1);
  await expect(ide.block("constant")).toBeVisible();

  for (let gesture = 0; gesture < 2; gesture++) await page.keyboard.press("ControlOrMeta+Y");
  await expect(wire(page, "gain out to display in")).toBeAttached();
  const original = await centreOf(ide.block("gain"));
  await page.keyboard.down("ControlOrMeta");
  await drag(page, original, at(450, 300));
  await page.keyboard.up("ControlOrMeta");
  await expect(ide.block("gain2")).toBeVisible();
  expect(await centreOf(ide.block("gain"))).toEqual(original);
  await drag(page, at(250, 120), await centreOf(ide.block("gain2")), "right");
  await expect(wire(page, "constant out to gain2 in")).toBeAttached();
  await expect(ide.wires).toHaveCount(3);
  await expect(page.getByRole("menu")).toHaveCount(0);

  await ide.block("gain2").dblclick();
  await expect(ide.field("Gain")).toBeFocused();
  await page.keyboard.type("7\n");
  await expect(ide.block("gain2")).toContainText("7");

  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  async function edit(command: string) {
    await ide.menu("Edit");
    await page.getByRole("menuitem", { name: `${command} Ctrl+` }).press("Enter");
  }
  await edit("Cut");
  await expect(ide.block("gain2")).toHaveCount(0);
  await edit("Paste");
  await expect(ide.block("gain2")).toContainText("7");
  await ide.block("constant").click();
  await edit("Copy");
  await edit("Paste");
  await expect(ide.block("constant2")).toContainText("3");
  await expect(ide.block("constant")).toBeVisible();

  await drag(page, at(700, 60), at(740, 60), "middle");
  await expect.poll(async () => (await centreOf(ide.block("gain"))).x).toBeCloseTo(original.x + 40, 0);

  const touch = await context.newCDPSession(page);
  /** Moves two fingers, each from one x to another. */
  async function twoFingers(...fingers: [from: number, to: number][]) {
    for (let step = 0; step <= 4; step++) {
      const touchPoints = fingers.map(([from, to], id) => ({
        id,
        ...at(from + ((to - from) * step) / 4, canvas.height - 15),
      }));
      await touch.send("Input.dispatchTouchEvent", { type: step === 0 ? "touchStart" : "touchMove", touchPoints });
    }
    await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  }
  const resting = await centreOf(ide.block("gain"));
  await twoFingers([500, 560], [600, 660]);
  await expect.poll(async () => (await centreOf(ide.block("gain"))).x).toBeCloseTo(resting.x + 60, 0);
  await twoFingers([500, 510], [600, 590]);
  await expect(page.getByTitle("Actual size")).toHaveText("80%");

  // Last, since the zoom ignores fingers until the wheel has come to rest.
  const pointed = await centreOf(ide.block("gain"));
  await page.mouse.move(pointed.x, pointed.y);
  await page.mouse.wheel(0, -200);
  await expect(page.getByTitle("Actual size")).not.toHaveText("80%");
  expect((await centreOf(ide.block("gain"))).x).toBeCloseTo(pointed.x, -1);
});

test("a feedback loop is built, grouped and run with the keyboard alone", async ({ ide, page }) => {
  await page.goto("/?example=free-fall");
  await expect(page.locator(".react-flow__node").first()).toBeVisible();
  for (const key of ["ControlOrMeta+A", "Delete"]) await page.keyboard.press(key);
  for (const text of ["constant 3", "sum +-", "gain 50", "integrator", "display"]) {
    await page.keyboard.press("/");
    await choose(page, text);
  }
  await page.keyboard.press("c");
  await choose(page, "integrator");
  await choose(page, "sum in2");
  await expect(ide.wires).toHaveCount(5);
  await page.keyboard.press("ControlOrMeta+Enter");
  // x' = 50 (3 - x) settles at 3.
  await expect(ide.status).toContainText("Finished");
  await expect(ide.block("display")).toHaveText(/^3(\.0*)?display$/);
  // No scope has recorded this wire.
  const source = await boxOf(ide.block("integrator"));
  await page.mouse.move(source.x + source.width + 16, source.y + source.height / 2);
  await expect(page.getByRole("tooltip")).toHaveText(/^integrator\.out3at /);
  await page.mouse.move(0, 0);

  for (const key of ["ControlOrMeta+A", "ControlOrMeta+G"]) await page.keyboard.press(key);
  await expect(page.locator(".react-flow__node")).toHaveCount(1);
  await page.keyboard.press("ControlOrMeta+Shift+G");
  await expect(ide.wires).toHaveCount(5);
  await page.keyboard.press("ControlOrMeta+D");
  await expect(wire(page, "integrator2 out to sum2 in2")).toBeAttached();

  const [download, chooser] = [page.waitForEvent("download"), page.waitForEvent("filechooser")];
  await page.keyboard.press("ControlOrMeta+S");
  expect(JSON.parse(await readFile(await (await download).path(), "utf8")).blocks).toHaveLength(10);
  await page.keyboard.press("ControlOrMeta+O");
  await chooser;
  await page.keyboard.press("?");
  await expect(page.getByRole("dialog")).toContainText("Ungroup the subsystem");
});

test("blocks reach another tab through the clipboard and the library, with their code", async ({
  ide,
  page,
  context,
}) => {
  await ide.openExample("three-servos");
  await ide.block("cpu").click();
  await page.keyboard.press("ControlOrMeta+K");
  await choose(page, "Save to my library");
  await expect(ide.libraryItem("cpu")).toBeVisible();
  await ide.block("servo1").click({ modifiers: ["Shift"] });
  await page.keyboard.press("ControlOrMeta+X");
  await expect(ide.block("cpu")).toHaveCount(0);

  const other = new Ide(await context.newPage());
  const { keyboard } = other.page;
  await other.startEmpty();
  await other.deselect();
  await keyboard.press("ControlOrMeta+V");
  await expect(other.wires).toHaveCount(2);
  await other.runToEnd();

  await other.page.getByRole("searchbox", { name: "Search blocks" }).fill("cpu");
  for (const key of ["ControlOrMeta+A", "ControlOrMeta+C"]) await keyboard.press(key);
  await other.deselect();
  await keyboard.press("ControlOrMeta+V");
  await expect(other.page.getByRole("alert")).toContainText("The clipboard holds no blocks");
  await keyboard.press("ControlOrMeta+Z");
  await expect(other.button("Undo")).toBeDisabled();

  await other.libraryItem("cpu").click();
  await other.runToEnd();
  await other.button("Remove cpu from my library").click();
  await expect(other.libraryItem("cpu")).toHaveCount(0);
  await other.page.evaluate(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("Full", "QuotaExceededError");
    };
  });
  await other.button("Put it back").click();
  await expect(other.page.getByText('"cpu" was not saved')).toBeVisible();
});
