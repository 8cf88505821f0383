/* global window, requestAnimationFrame, MouseEvent, PointerEvent */
import { timeOpening, withIde } from "./drawing-in-page.js";

// node tests/bench/diagram.js [FOLDER OF A BUILT IDE]

const [ROWS, COLUMNS] = [25, 40];
const FRAMES = 300;
const CHAIN = [
  { type: "gain" },
  { type: "transferFunction", params: { num: [1], den: [1, 1] } },
  { type: "integrator" },
];

const idAt = (row, column) => `b${row}_${column}`;
const cells = Array.from({ length: ROWS * COLUMNS }, (_, index) => [Math.floor(index / COLUMNS), index % COLUMNS]);
const model = {
  format: "tickloom/1",
  name: "A thousand blocks",
  settings: { stopTime: 1 },
  blocks: cells.map(([row, column]) => ({
    id: idAt(row, column),
    ...(column === 0 ? { type: "sine" } : CHAIN[column % CHAIN.length]),
    position: [130 * column, 100 * row + 20 * (column % 2)],
  })),
  wires: cells
    .filter(([, column]) => column > 0)
    .map(([row, column]) => ({ from: `${idAt(row, column - 1)}.out`, to: `${idAt(row, column)}.in` })),
};

/** In the page: moves the pointer by more than a grid step in each animation frame, and times the frames. */
async function timeFrames(block, { x, y, frames }) {
  const [gaps, places] = [[], new Set()];
  let last = await new Promise(requestAnimationFrame);
  for (let frame = 0; frame < frames; frame++) {
    const [clientX, clientY] = [x + 120 * Math.sin(frame / 8), y + 120 * Math.cos(frame / 8)];
    const at = { bubbles: true, view: window, buttons: 1, pointerId: 1, isPrimary: true, clientX, clientY };
    block.dispatchEvent(new PointerEvent("pointermove", at));
    block.dispatchEvent(new MouseEvent("mousemove", at));
    const now = await new Promise(requestAnimationFrame);
    gaps.push(now - last);
    last = now;
    places.add(block.style.transform);
  }
  if (places.size < 40) throw new Error(`The block took only ${places.size} places in ${frames} frames.`);
  return gaps;
}

await withIde(process.argv[2] ?? "dist/ide", async (open) => {
  const { page, measured } = await open();
  const report = (what, milliseconds, work) =>
    console.log(`${what}: ${milliseconds.toFixed(0)} ms, ${work.toFixed(0)} ms of work`);

  const count = model.blocks.length + model.wires.length;
  report(
    `opening ${model.blocks.length} blocks`,
    ...(await measured(() => page.evaluate(timeOpening, { text: JSON.stringify(model), name: model.name, count }))),
  );

  await page.getByTitle("Actual size").click();
  const block = page.locator(`.react-flow__node[data-id="${idAt(Math.floor(ROWS / 2), COLUMNS / 2)}"]`);
  await block.click();
  const box = await block.boundingBox();
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  await page.mouse.down();
  await page.mouse.move(x + 20, y + 20, { steps: 2 });
  const [gaps, work] = await measured(() => block.evaluate(timeFrames, { x, y, frames: FRAMES }));
  const rate = (1000 * FRAMES) / gaps.reduce((sum, gap) => sum + gap);
  const slow = gaps.sort((a, b) => a - b)[Math.floor(0.95 * FRAMES)];
  console.log(
    `dragging at 100%: ${rate.toFixed(1)} frames a second, 95th percentile ${slow.toFixed(1)} ms,`,
    `${(work / FRAMES).toFixed(1)} ms of work a frame`,
  );

  const [milliseconds, dropWork] = await measured(async () => {
    const start = performance.now();
    await page.mouse.up();
    await page.evaluate(() => new Promise((painted) => requestAnimationFrame(() => requestAnimationFrame(painted))));
    return performance.now() - start;
  });
  report("dropping", milliseconds, dropWork);
});
