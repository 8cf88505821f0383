/* global document, window, requestAnimationFrame, MouseEvent, PointerEvent, DataTransfer, DragEvent */
import { once } from "node:events";
import { createServer } from "node:http";
import { chromium } from "@playwright/test";
import sirv from "sirv";
import { findChromium } from "../../e2e/chromium.js";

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

/** In the page: the milliseconds from dropping the file until its blocks and wires have been painted. */
async function timeOpening({ text, count }) {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], "thousand.tickloom.json"));
  const start = performance.now();
  document.querySelector(".app").dispatchEvent(new DragEvent("drop", { bubbles: true, dataTransfer }));
  while (document.querySelectorAll(".react-flow__node, .react-flow__edge").length < count) {
    if (performance.now() - start > 60_000) throw new Error("The diagram did not open.");
    await new Promise(requestAnimationFrame);
  }
  await new Promise(requestAnimationFrame);
  return performance.now() - start;
}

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

const server = createServer(sirv(process.argv[2] ?? "dist/ide")).listen(0, "127.0.0.1");
await once(server, "listening");
const browser = await chromium.launch({ executablePath: findChromium() });
try {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, serviceWorkers: "block" });
  await page.goto(`http://127.0.0.1:${server.address().port}/?example=oscillator`, { waitUntil: "networkidle" });
  await page.locator(".react-flow__node").first().waitFor();

  // The processor time of the page's thread, which a busy machine changes little. 60 frames leave each 16.7 ms.
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  async function measured(act) {
    const work = async () =>
      1000 * (await session.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration").value;
    const before = await work();
    return [await act(), (await work()) - before];
  }
  const report = (what, milliseconds, work) =>
    console.log(`${what}: ${milliseconds.toFixed(0)} ms, ${work.toFixed(0)} ms of work`);

  const count = model.blocks.length + model.wires.length;
  report(
    `opening ${model.blocks.length} blocks`,
    ...(await measured(() => page.evaluate(timeOpening, { text: JSON.stringify(model), count }))),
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
} finally {
  await browser.close();
  server.close();
}
