import { expect, test } from "./ide";
import { centreOf } from "./places";

const MODEL = {
  setup: ["design.m"],
  blocks: [
    { id: "old", type: "kernel", position: [40, 40], params: { init: "old_init.m", arg: { matlab: "h" }, outputs: 1 } },
    { id: "new", type: "kernel", position: [40, 200], params: { init: "new.ts" } },
    { id: "gain", type: "gain", position: [300, 40], params: { gain: { matlab: "K" } } },
    { id: "y", type: "scope", position: [440, 40] },
  ],
  wires: [
    { from: "old.out1", to: "gain.in" },
    { from: "gain.out", to: "y.in1" },
  ],
  files: {
    "design.m": "h = 0.25;\nK = [2; 3];\n",
    "new.ts": 'export default function (tt) {\n  tt.initKernel("prioFP");\n}\n',
    "old_init.m": `function old_init(h)
ttInitKernel('prioFP'); % A comment
ttCreatePeriodicTask('count', 0, h, @count, struct('jobs', [0 0]'));

function [exectime, data] = count(segment, data)
if segment == 1
  data.jobs = data.jobs + 1;
  exectime = 0.1;
else
  if data.jobs(1) > 2
    ttAnalogOut(1, 42);
  end
  exectime = -1;
end
`,
  },
};

test("a MATLAB kernel runs beside a TypeScript one, and stops at a breakpoint", async ({ ide, page }) => {
  await ide.openFile(MODEL);
  await expect(ide.block("gain")).toContainText("K");
  await expect(ide.button("Open design.m")).toBeVisible();
  await ide.block("gain").click();
  await expect(ide.field("Gain")).toHaveValue("matlab: K");

  await ide.block("old").dblclick();
  const colourOf = (text) =>
    ide.editor
      .getByText(text)
      .first()
      .evaluate((token) => getComputedStyle(token).color);
  const tokens = ["function", "'prioFP'", "% A comment", "ttInitKernel"];
  await expect.poll(async () => new Set(await Promise.all(tokens.map(colourOf))).size).toBe(tokens.length);

  const line = await centreOf(ide.editor.getByText("42"));
  const margin = await centreOf(page.locator(".glyph-margin").first());
  await page.mouse.click(margin.x, line.y);
  await ide.button("Run").click();
  await expect(page.getByText("The code has passed old_init.m:11, at 0.6 s")).toBeVisible();
});
