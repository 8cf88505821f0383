import AxeBuilder from "@axe-core/playwright";
import { expect, kernelModel, test } from "./ide";
import { boxOf, centreOf } from "./places";

test("blocks and wires can be moved and deleted, and each gesture is one undo", async ({ ide, page }) => {
  await ide.openExample("three-servos");
  const original = await ide.download("Download model");

  const box = await boxOf(ide.block("servo3"));
  await page.mouse.move(box.x + 20, box.y + 20);
  await page.mouse.down();
  await page.mouse.move(box.x + 60, box.y + 50, { steps: 8 });
  await page.mouse.up();
  const positionOf = (model) => model.blocks.find(({ id }) => id === "servo3").position;
  expect(positionOf(await ide.download("Download model"))[0]).toBeGreaterThan(positionOf(original)[0]);

  await ide.block("servo1").click();
  await page.keyboard.press("Delete");
  await expect(ide.block("servo1")).toHaveCount(0);
  await expect(ide.wires).toHaveCount(original.wires.length - 3);

  const wire = await centreOf(page.getByRole("group", { name: "Wire from cpu out2 to servo2 in" }));
  await page.mouse.click(wire.x, wire.y);
  await page.keyboard.press("Delete");
  await expect(ide.wires).toHaveCount(original.wires.length - 4);

  for (let gesture = 0; gesture < 3; gesture++) await page.keyboard.press("ControlOrMeta+Z");
  await expect(ide.button("Undo")).toBeDisabled();
  expect(await ide.download("Download model")).toEqual(original);
});

test("the arrow keys move whatever is selected", async ({ ide, page }) => {
  await ide.startEmpty();
  await ide.libraryItem("Gain").click();
  const position = async () => (await ide.download("Download model")).blocks[0].position;
  const [x, y] = await position();
  await ide.deselect();
  await page.keyboard.press("ControlOrMeta+A");
  for (const key of ["ArrowRight", "ArrowRight", "ArrowUp"]) await page.keyboard.press(key);
  expect(await position()).toEqual([x + 20, y - 10]);
});

test("a text that makes no sense is kept, and Run goes to it instead of using the old value", async ({ ide, page }) => {
  await ide.openExample("three-servos");
  await ide.block("cpu").click();
  await ide.field("Argument").fill('{ "policy": "prioEDF", }');
  await ide.block("servo1").click();
  await ide.button("Run").click();
  await expect(ide.field("Argument")).toHaveValue('{ "policy": "prioEDF", }');
  await expect(ide.field("Argument")).toHaveAccessibleDescription(/exact JSON/);

  await ide.button("Undo").click();
  await expect(ide.field("Argument")).toHaveValue(/=policy/);
  await ide.deselect();
  await ide.field("Stop time").fill("soon");
  await ide.button("Run").click();
  await expect(ide.field("Stop time")).toBeFocused();
  await expect(page.getByRole("status")).toContainText("Ready");
});

test("in a narrow window the library is a drawer, and a new block lands clear of it", async ({ ide, page }) => {
  await page.setViewportSize({ width: 1000, height: 700 });
  await ide.startEmpty();
  await ide.button("Show the library").click();
  await ide.libraryItem("Kernel").click();
  expect((await boxOf(ide.block("cpu"))).x).toBeGreaterThan(240);
});

test("in a narrow window the top bar's controls do not cover one another", async ({ ide, page }) => {
  await page.setViewportSize({ width: 800, height: 700 });
  await ide.openExample("three-servos");
  await ide.runToEnd();
  const boxes = await page
    .locator(".top-bar :is(button, select)")
    .evaluateAll((all) => all.map((one) => one.getBoundingClientRect().toJSON()).filter(({ width }) => width > 0));
  for (const [index, { right }] of boxes.entries()) expect(right).toBeLessThanOrEqual(boxes[index + 1]?.left ?? 800);
});

test("a second wire on a signal input replaces the first", async ({ ide }) => {
  await ide.openExample("three-servos");
  await ide.wire("reference", "out", "servo1", "in");
  const { wires } = await ide.download("Download model");
  expect(wires.filter(({ to }) => to === "servo1.in")).toEqual([{ from: "reference.out", to: "servo1.in" }]);
});

test("the inspector takes units and expressions, and shows what is wrong under the field", async ({ ide, page }) => {
  await ide.startEmpty();
  await ide.set("New parameter", "h = 6 ms");
  await ide.libraryItem("Pulse").click();
  await ide.set("Period", "=2*h");
  await expect(ide.field("Period")).toHaveAccessibleDescription(/= 12 ms/);
  await ide.set("Delay", "250 us");
  await expect(ide.field("Delay")).toHaveValue("250 µs");

  await ide.set("Period", "=2*hh");
  await expect(ide.field("Period")).toHaveAccessibleDescription(/no parameter "hh".*Did you mean "h"/);
  await expect(ide.block("pulse").locator(".badge")).toBeVisible();
  await expect(page.getByRole("tab", { name: "Problems 1" })).toBeVisible();

  // What is typed counts even if the next click goes elsewhere.
  await ide.field("Period").fill("=h");
  await ide.deselect();
  await expect(page.getByRole("tab", { name: "Problems 0" })).toBeVisible();
  const { parameters, blocks } = await ide.download("Download model");
  expect([parameters, blocks[0].params]).toEqual([{ h: 0.006 }, { period: "=h", delay: 0.00025 }]);
});

test("the editor completes and documents the primitives", async ({ ide, page }) => {
  await ide.startEmpty();
  await ide.libraryItem("Kernel").click();
  await ide.button("Open cpu.ts").click();
  await ide.editor.getByText("initKernel").click();
  await page.keyboard.press("End");
  await page.keyboard.press("Enter");
  await page.keyboard.type("tt.createPer");
  const suggestions = page.locator(".suggest-widget");
  await expect(suggestions).toContainText("createPeriodicTask");
  await expect(suggestions).toContainText("createPeriodicTimer");
  await page.keyboard.type("iodicTa");
  await expect(suggestions.getByRole("option").first()).toContainText("createPeriodicTask");
  await page.keyboard.press("Tab");
  await page.keyboard.type("(");
  await expect(page.locator(".parameter-hints-widget")).toContainText("Creates a task whose jobs arrive at");
});

test("the editor marks a wrong type, and nothing else in an example's code", async ({ ide, page }) => {
  await ide.openExample("three-servos");
  await ide.block("cpu").dblclick();
  await ide.editor.getByText("initKernel").click();
  await page.keyboard.press("End");
  await page.keyboard.type(' tt.analogIn("one");');
  await expect(ide.editor).toContainText('tt.initKernel(policy); tt.analogIn("one");');
  // A hover shows what is marked when it opens, and the marks follow the typing.
  await expect(async () => {
    await page.mouse.move(0, 0);
    await ide.editor.getByText('"one"').hover({ timeout: 1000 });
    await expect(page.locator(".monaco-hover").getByText("not assignable to parameter of type 'number'")).toBeVisible({
      timeout: 2000,
    });
  }).toPass();
  await expect(page.locator(".squiggly-error")).toHaveCount(1);
});

test("one definition serves many subsystems, each with its own parameters and copies", async ({ ide, page }) => {
  await ide.startEmpty();
  await ide.drop("Subsystem", 200, 150);
  await ide.set("Name", "source");
  await ide.set("New parameter", "level = 3");
  await ide.button("Make it a definition").click();
  await ide.block("source").dblclick();
  await expect(page.getByText("Edits here change every use")).toBeVisible();
  await ide.drop("Constant", 300, 320);
  await ide.set("Value", "=level");
  await ide.wire("constant", "out", "out", "in");
  await page.keyboard.press("Escape");

  await ide.drop("source", 200, 330);
  await ide.set("Copies", "2");
  await ide.set("level", "=10 * index");
  await ide.drop("Scope", 700, 280);
  await ide.set("Inputs", "2");
  await ide.wire("source", "out", "scope", "in1");
  await ide.wire("source2", "out", "scope", "in2");
  await ide.runToEnd();
  expect((await ide.download("Download results")).signals.scope).toEqual([[0, 3, 10, 20]]);
});

test("an edit survives a reload", async ({ ide, page }) => {
  await ide.openExample("three-servos");
  await ide.block("servo2").click();
  await ide.set("Name", "<b>elbow</b>");
  await expect(page.getByText("Saved", { exact: true })).toBeVisible();
  await page.reload();
  await expect(ide.block("<b>elbow</b>")).toContainText("<b>elbow</b>");
  await expect(ide.wires).toHaveCount(12);
  await expect(ide.status).toContainText("Ready");
});

test("in a browser that forbids storage the IDE works, and says that it cannot save", async ({ ide, page }) => {
  await page.addInitScript(() => {
    IDBFactory.prototype.open = Storage.prototype.getItem = () => {
      throw new DOMException("denied", "SecurityError");
    };
  });
  await page.goto("/");
  await expect(ide.status).toContainText("Finished");
  await ide.set("Seed", "2");
  await expect(page.getByRole("alert")).toContainText("The browser refuses to save");
});

test("a model without positions is laid out from left to right", async ({ ide }) => {
  await ide.openFile({
    blocks: [
      { id: "y", type: "scope" },
      { id: "x", type: "integrator" },
      { id: "u", type: "clock" },
    ],
    wires: [
      { from: "u.out", to: "x.in" },
      { from: "x.out", to: "y.in1" },
    ],
  });
  const [u, x, y] = await Promise.all(["u", "x", "y"].map((id) => boxOf(ide.block(id))));
  expect(u.x + u.width).toBeLessThan(x.x);
  expect(x.x + x.width).toBeLessThan(y.x);
});

test.describe("problems", () => {
  test("a broken file is refused with its line, and the model stays as it was", async ({ ide, page }) => {
    await ide.openExample("three-servos");
    const before = await ide.download("Download model");
    await ide.openFile('{\n  "format": "tickloom/1",\n  "blocks": [,]\n}', "broken.tickloom.json");
    await expect(page.getByRole("alert")).toContainText("broken.tickloom.json:3:14: The file is not valid JSON");
    expect(await ide.download("Download model")).toEqual(before);
  });

  test("each fault of a diagram is listed with its block, and Run goes to the first", async ({ ide, page }) => {
    const model = {
      blocks: [
        { id: "odd", type: "integrater" },
        { id: "pair", type: "constant", params: { value: [1, 2] } },
        { id: "one", type: "constant", params: { value: 1 } },
        { id: "triple", type: "gain", params: { gain: [1, 2, 3] } },
        { id: "y", type: "scope" },
      ].map((block, index) => ({ ...block, position: [index * 120, 0] })),
      wires: [
        { from: "pair.out", to: "triple.in" },
        { from: "one.out", to: "nobody.in" },
        { from: "one.out", to: "y.in1" },
        { from: "triple.out", to: "y.in1" },
      ],
    };
    await ide.openFile(model);
    await ide.button("Run").click();
    const rows = page.getByRole("list", { name: "Problems" }).getByRole("listitem");
    await expect(rows).toHaveText([
      /^odd .*"integrater".*"integrator"/,
      /^one .*no block "nobody"/,
      /^y .*2 wires/,
      /^triple .*widths differ/,
    ]);
    await expect(ide.field("Name")).toHaveValue("odd");
    expect(await ide.download("Download model")).toMatchObject(model);

    await ide.button("Remove the wire").click();
    await expect(rows).toHaveCount(3);
  });

  test("a syntax error is found without running", async ({ ide, page }) => {
    await ide.openFile(kernelModel("  const cost = * 2;"));
    await page.getByRole("tab", { name: "Problems 1" }).click();
    await page.getByRole("button", { name: /cpu, cpu.ts:3 Syntax error/ }).click();
    await expect(page.locator(".active-line-number")).toHaveText("3");
  });

  test("an exception fails the run at its line, and keeps the traces", async ({ ide, page }) => {
    await ide.openFile(
      kernelModel(
        '  tt.createPeriodicTask("t", 0, 0.1, () => {\n    return tt.currentTime() < 0.25 ? -1 : null.cost;\n  });',
      ),
    );
    await ide.runToEnd("Failed");
    await expect(page.getByRole("list", { name: "Problems" })).toContainText(
      'cpu, task "t", cpu.ts:4, t = 0.3 s TypeError',
    );
    await expect(page.locator(".active-line-number")).toHaveText("4");
    await page.getByRole("tab", { name: "Timeline" }).click();
    await expect(page.getByRole("img", { name: "Schedule of t" })).toBeVisible();
    await expect(page.locator(".time-marks .cursor")).toHaveText("0.3 s");
  });
});

for (const colorScheme of ["light", "dark"] as const) {
  test(`axe finds nothing serious in the ${colorScheme} theme, and the page does not scroll`, async ({ ide, page }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width: 1280, height: 720 });
    await ide.openExample("three-servos");
    await ide.runToEnd();
    await ide.block("cpu").click();
    const { violations } = await new AxeBuilder({ page }).analyze();
    expect(
      violations
        .filter(({ impact }) => impact === "serious" || impact === "critical")
        .map(({ id, nodes }) => [id, nodes[0].html]),
    ).toEqual([]);
    expect(await page.evaluate(() => [document.body.scrollWidth, document.body.scrollHeight])).toEqual([1280, 720]);
  });
}
