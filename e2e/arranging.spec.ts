import { expect, type Ide, test } from "./ide";
import { boxOf } from "./places";

const wireTo = (ide: Ide, end: string) => ide.page.locator(`.react-flow__edge[aria-label$="to ${end}"]`);
const pathTo = (ide: Ide, end: string) => wireTo(ide, end).locator(".react-flow__edge-path");

/** The middle of a wire, in the window. */
function middleOf(ide: Ide, end: string) {
  return pathTo(ide, end).evaluate((path: SVGPathElement) => {
    const { x, y } = path.getPointAtLength(path.getTotalLength() / 2).matrixTransform(path.getScreenCTM()!);
    return { x, y };
  });
}

async function hold({ page: { mouse } }: Ide, { x, y }: { x: number; y: number }, across: number, down: number) {
  await mouse.move(x, y);
  await mouse.down();
  await mouse.move(x + across, y + down, { steps: 4 });
}

test("a note's button steadies the servo; a wire is plotted without changing a result", async ({ ide, page }) => {
  await ide.openExample("three-servos");
  await page.locator(".react-flow__pane").click({ position: { x: 400, y: 10 } });
  await page.keyboard.press("ControlOrMeta+Enter");
  await expect(ide.status).toContainText("Finished");
  await ide.button("Run with EDF").click();
  // The reference is 0 or 1. The earlier run's curves come last, and only its servo has run away.
  const areBounded = async () => (await ide.plotted("loop 1")).map(({ y }) => Math.max(...y.map(Math.abs)) < 2);
  await expect.poll(areBounded).toEqual([true, true, true, false]);
  await expect(ide.status).toContainText("Finished");
  await expect.poll(async () => (await ide.plotted("loop 1")).at(1)?.x.at(-1)).toBe(2);
  const before = await ide.plotted("loop 1");

  const { x, y } = await middleOf(ide, "servo1 in");
  await page.mouse.click(x, y);
  await page.mouse.move(x, y + 1);
  await expect(page.getByRole("tooltip")).toContainText(/cpu\.out1.*\d.*at 2 s/);
  const replayed = (await page.getByRole("tooltip").textContent())!;
  await page.keyboard.press("p");
  await expect(page.getByRole("img", { name: "Plot of wire cpu.out1" })).toBeVisible();
  await expect(page.getByRole("tooltip")).toHaveText(replayed);
  await expect.poll(() => ide.plotted("loop 1")).toEqual(before);
  await expect(page.locator(".react-flow__node")).toHaveCount(7);
  await page.keyboard.press("p");
  await expect(page.getByRole("img", { name: "Plot of wire cpu.out1" })).toHaveCount(0);

  await page.keyboard.press("ControlOrMeta+z");
  await expect(ide.status).toContainText("Out of date");
});

test("blocks, wires and notes are arranged, and the run stays up to date", async ({ ide, page }) => {
  await ide.openFile({
    blocks: [
      { id: "c", type: "constant", params: { value: 3 }, position: [0, 0] },
      { id: "k", type: "gain", params: { gain: 2 }, position: [200, 0] },
      { id: "y", type: "scope", params: { inputs: 2 }, position: [400, 120] },
    ],
    wires: [
      { from: "c.out", to: "k.in" },
      { from: "c.out", to: "y.in2" },
      { from: "k.out", to: "y.in1" },
    ],
  });
  await ide.runToEnd();
  await page.getByRole("tab", { name: "Console" }).click();
  await ide.block("y").dblclick();
  await expect(page.getByRole("img", { name: "Plot of y", exact: true })).toBeInViewport();
  await ide.deselect();
  const middle = await middleOf(ide, "k in");
  await page.mouse.move(middle.x, middle.y);
  await expect(page.getByRole("tooltip")).toHaveText("c.out3at 1 s");
  await expect(page.locator(".wire.hovered")).toHaveCount(2);

  const straight = (await pathTo(ide, "k in").getAttribute("d"))!;
  await hold(ide, middle, 0, -40);
  await page.mouse.up();
  await expect(pathTo(ide, "k in")).not.toHaveAttribute("d", straight);
  await ide.block("c").click();
  await page.keyboard.press("Shift+R");
  await expect(pathTo(ide, "k in")).toHaveAttribute("d", straight);
  await ide.block("k").click();
  await page.keyboard.press("ControlOrMeta+i");
  await expect(ide.block("k").locator(".source")).toHaveAttribute("data-handlepos", "left");
  await page.keyboard.press("r");
  await expect(ide.block("k").locator(".source")).toHaveAttribute("data-handlepos", "top");

  const source = await boxOf(ide.block("c"));
  await hold(ide, { x: source.x + 20, y: source.y + 20 }, 70, 0);
  await expect(page.locator(".guides line")).toHaveCount(1);
  await page.mouse.up();

  const empty = { x: source.x, y: source.y + 130 };
  await page.mouse.click(empty.x, empty.y);
  await page.keyboard.press("n");
  await expect(page.getByLabel("Text of the note")).toBeFocused();
  await page.keyboard.type("<b>run</b> it\n");
  const note = page.getByRole("note");
  await expect(note).toHaveText("<b>run</b> it");
  const placed = await boxOf(note);
  await hold(ide, { x: placed.x + 9, y: placed.y + 9 }, 50, 0);
  await page.mouse.up();
  expect((await boxOf(note)).x).toBeCloseTo(placed.x + 50, -1);
  await note.dblclick();
  await page.getByLabel("Text of the note").fill("Twice three");
  await page.keyboard.press("Enter");
  await page.keyboard.press("Delete");
  await expect(note).toHaveCount(0);
  await page.keyboard.press("ControlOrMeta+z");
  await expect(note).toHaveText("Twice three");

  const places = () => page.locator(".react-flow__node").evaluateAll((all) => all.map(({ style }) => style.transform));
  const untidy = await places();
  await page.keyboard.press("Shift+T");
  await expect.poll(places).not.toEqual(untidy);
  const left = async () => (await boxOf(ide.block("c"))).x;
  await page.keyboard.press("Space");
  const fitted = await left();
  await page.keyboard.down("Space");
  await hold(ide, { x: empty.x, y: 130 }, 60, 0);
  await page.mouse.up();
  await page.keyboard.up("Space");
  await expect.poll(left).toBeCloseTo(fitted + 60, 0);
  await ide.button("Zoom out").press("Space");
  await expect(page.getByTitle("Actual size")).not.toHaveText("125%");
  await ide.deselect();
  await page.keyboard.press("Space");
  await expect.poll(left).toBeCloseTo(fitted, 0);
  await expect(ide.status).not.toContainText("Out of date");

  // y = 3 + y has no solution.
  await ide.openFile({
    blocks: [
      { id: "c", type: "constant", params: { value: 3 } },
      { id: "sum", type: "sum", params: { signs: "++" } },
      { id: "k", type: "gain", params: { gain: 1 }, facing: "left" },
      { id: "y", type: "scope" },
    ],
    wires: [
      { from: "c.out", to: "sum.in1" },
      { from: "sum.out", to: "k.in" },
      { from: "k.out", to: "sum.in2" },
      { from: "sum.out", to: "y.in1" },
    ],
  });
  await expect(ide.block("sum")).toBeVisible();
  await ide.button("Run").click();
  await expect(page.locator(".wire.broken")).toHaveCount(2);
});
