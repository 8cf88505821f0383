/* global document, requestAnimationFrame, PointerEvent, WheelEvent, DataTransfer, DragEvent */
import { withServedIde } from "./served-ide.js";

// node tests/bench/scrubbing.js [FOLDER OF A BUILT IDE]

const POINTS = 1e6;
const FRAMES = 300;
const STOP_TIME = 100;

const model = {
  format: "tickloom/1",
  name: "A million points",
  settings: { stopTime: STOP_TIME },
  blocks: [
    { id: "sine", type: "sine", params: { frequency: 3 } },
    { id: "y", type: "scope", params: { sampleTime: STOP_TIME / POINTS } },
    { id: "cpu", type: "kernel", params: { tasks: [{ name: "t", period: 0.01, cost: 0.004 }] } },
  ],
  wires: [{ from: "sine.out", to: "y.in1" }],
};

/**
 * In the page: makes one move of a gesture in each animation frame, and times the frames. Moves sent from outside
 * would each wait for the browser's answer, and that would be what is timed.
 */
async function timeFrames({ gesture, box, frames, label }) {
  const timeline = document.querySelector(".timeline");
  const [gaps, shown] = [[], new Set()];
  let last = await new Promise(requestAnimationFrame);
  for (let frame = 0; frame < frames; frame++) {
    const at = { bubbles: true, pointerId: 1, clientX: box.x + (box.width * frame) / frames, clientY: box.y + 8 };
    const deltaY = frame < frames / 2 ? -4 : 4;
    timeline.dispatchEvent(
      gesture === "drag"
        ? new PointerEvent("pointermove", at)
        : new WheelEvent("wheel", { ...at, ctrlKey: true, deltaY }),
    );
    const now = await new Promise(requestAnimationFrame);
    gaps.push(now - last);
    last = now;
    shown.add(timeline.querySelector(label)?.innerHTML);
  }
  if (shown.size < frames / 4) throw new Error(`The timeline showed only ${shown.size} states in ${frames} frames.`);
  return gaps;
}

await withServedIde({ folder: process.argv[2] }, async (address, newPage) => {
  const page = await newPage();
  await page.goto(`${address}?example=oscillator`);
  await page.locator(".react-flow__node").first().waitFor();
  await page.evaluate((text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "million.tickloom.json"));
    document.querySelector(".app").dispatchEvent(new DragEvent("drop", { bubbles: true, dataTransfer }));
  }, JSON.stringify(model));
  await page.getByRole("button", { name: `Model: ${model.name}` }).waitFor();
  await page.getByRole("button", { name: "Run", exact: true }).click();
  await page.getByRole("status").getByText("Finished").waitFor({ timeout: 120_000 });
  const plot = page.getByRole("img", { name: "Plot of y" });
  await page.waitForFunction(
    (host) => host.data?.[0].x.at(-1) === host.layout?.xaxis.range[1],
    await plot.elementHandle(),
  );

  // The processor time of the page's thread, which a busy machine changes little. 60 frames leave each 16.7 ms.
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const workSeconds = async () =>
    (await session.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration").value;

  console.log("gesture     frames a second   95th percentile (ms)   work a frame (ms)");
  for (const [name, gesture, target, label] of [
    ["scrubbing", "drag", page.locator(".ruler"), ".cursor"],
    ["measuring", "drag", plot, ".range-figures"],
    ["zooming", "wheel", plot, ".ruler"],
  ]) {
    const box = await target.boundingBox();
    await page.mouse.move(box.x + 1, box.y + 8);
    await page.mouse.down();
    const before = await workSeconds();
    const gaps = await page.evaluate(timeFrames, { gesture, box, frames: FRAMES, label });
    const work = (1000 * ((await workSeconds()) - before)) / FRAMES;
    await page.mouse.up();
    await page.keyboard.press("Escape");
    const rate = (1000 * FRAMES) / gaps.reduce((sum, gap) => sum + gap);
    const slow = gaps.sort((a, b) => a - b)[Math.floor(0.95 * FRAMES)];
    console.log(
      name.padEnd(11),
      rate.toFixed(1).padStart(15),
      slow.toFixed(1).padStart(22),
      work.toFixed(1).padStart(19),
    );
  }
});
