// Ten times the blocks, or ten times the simulated time, should cost about ten times as much.
// node tests/bench/scaling.js [PART OF A SHAPE'S NAME …]
import { spawnSync } from "node:child_process";
import { COMMAND, median, ROUNDS, writeModel } from "./measure.js";
import { timeOpening, withIde } from "./drawing-in-page.js";
import { placed, SHAPES } from "./shapes.js";

const BLOCKS = 1000;
const BLOCKS_DRAWN = 300;
const DRAWN = ["chain", "fan out and in", "subsystems", "kernels with scopes", "errors on every block"];
/** Below this, a time is mostly noise, and so would be a ratio to it. */
const LEAST_SECONDS = 0.02;

/** The seconds of the whole command, and those of them that it ran the model. */
function timed(command, { isFaulty, ...model }, stopTime = 1) {
  const file = writeModel({ ...model, settings: { stopTime, eventStep: 0.001 } });
  const flags = command === "run" ? ["--json"] : [];
  const rounds = Array.from({ length: ROUNDS }, () => {
    const began = performance.now();
    const { status, stdout, stderr } = spawnSync(process.execPath, [COMMAND, command, file, ...flags], {
      maxBuffer: 2 ** 30,
    });
    const whole = (performance.now() - began) / 1000;
    if (status !== (isFaulty ? 2 : 0)) throw new Error(`The status is ${status}. ${stderr.subarray(0, 500)}`);
    const running = Number(/"wallSeconds":([^,]+)/.exec(stdout.subarray(0, 500))?.[1] ?? 0);
    return { rest: whole - running, running };
  });
  return { rest: median(rounds.map(({ rest }) => rest)), running: median(rounds.map(({ running }) => running)) };
}

function growth(small, large) {
  const ratio = small < LEAST_SECONDS ? "" : ` (${(large / small).toFixed(1)} ×)`;
  return `${small.toFixed(2)} → ${large.toFixed(2)} s${ratio}`;
}

const wanted = process.argv.slice(2);
const shapes = Object.entries(SHAPES).filter(
  ([name]) => wanted.length === 0 || wanted.some((part) => name.includes(part)),
);
const starting = { check: timed("check", {}).rest, run: timed("run", {}).rest };
console.log(`From ${BLOCKS} blocks to ${10 * BLOCKS}, and from 1 s to 10 s, less what an empty model takes.`);
const rows = {};
for (const [name, shape] of shapes) {
  const models = [shape(BLOCKS), shape(10 * BLOCKS)];
  const beyondStart = (command, times) => growth(...times.map(({ rest }) => Math.max(0, rest - starting[command])));
  rows[name] = {
    "load and check": beyondStart(
      "check",
      models.map((model) => timed("check", model)),
    ),
  };
  if (models[0].isFaulty) continue;
  const [small, large] = models.map((model) => timed("run", model));
  Object.assign(rows[name], {
    "load, compile and print": beyondStart("run", [small, large]),
    run: growth(small.running, large.running),
    "run longer": growth(small.running, timed("run", models[0], 10).running),
  });
}
console.table(rows);

/** The processor seconds of the page's thread: for opening the model, which also checks it, and for moving one block. */
async function timedInPage(open, { isFaulty: _, ...model }) {
  const { page, measured } = await open();
  async function untilIdle(act) {
    let [, work] = await measured(act);
    for (let more = Infinity; more > 20; work += more) [, more] = await measured(() => page.waitForTimeout(600));
    return work / 1000;
  }
  const text = JSON.stringify({ format: "tickloom/1", name: "Large", ...placed(model) });
  const opening = await untilIdle(() => page.evaluate(timeOpening, { text, name: "Large", count: 1 }));
  await untilIdle(() => page.locator(".react-flow__node").first().press("Enter"));
  const moving = await untilIdle(() => page.keyboard.press("ArrowDown"));
  await page.close();
  return { opening, moving };
}

console.log(`In Chromium, from ${BLOCKS_DRAWN} blocks to ${10 * BLOCKS_DRAWN}.`);
await withIde("dist/ide", async (open) => {
  const drawn = {};
  for (const [name, shape] of shapes.filter(([name]) => DRAWN.includes(name))) {
    const small = await timedInPage(open, shape(BLOCKS_DRAWN));
    const large = await timedInPage(open, shape(10 * BLOCKS_DRAWN));
    drawn[name] = {
      "open, check and draw": growth(small.opening, large.opening),
      "move a block": growth(small.moving, large.moving),
    };
  }
  console.table(drawn);
});
