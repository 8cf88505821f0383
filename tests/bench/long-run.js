// A run of 100 million transitions, or of TRANSITIONS, that records something of every kind: does it stay inside the budget?
import { spawnSync } from "node:child_process";
import { runInPage, withModel } from "./running-in-page.js";
import { COMMAND, writeModel } from "./measure.js";
import { atomic, wire } from "./workloads/atomics.js";

const TRANSITIONS = Number(process.env.TRANSITIONS ?? 1e8);
const BUDGET_MEGABYTES = 256;
/** Of the counter alone. The kernels, the bus and the plant add an eighth. */
const TICKS_PER_SECOND = 100_000;

const files = {
  "counter.ts": `import { mark, story } from "tickloom";
export default ({ log }) => ({
  initial: 0,
  timeAdvance: () => 1 / ${TICKS_PER_SECOND},
  output() {},
  external: (n) => n,
  internal(n) {
    if (n % 100 === 0) log("count", n);
    if (n % 500 === 0) console.log("The count is", n), log("text", "number " + n);
    if (n % 10000 === 0) mark("Count", { kind: "ghost", x: n, y: 0, heading: 0 }), story("Counted to " + n);
    if (n % 1000000 === 0) log("millions", n / 1000000);
    return n + 1;
  },
});`,
  "sensor.ts": `export default function (tt) {
  tt.initKernel("prioFP");
  tt.createPeriodicTask("sample", 0, 0.001, (segment) => (segment === 1 ? 0.0001 : (tt.sendMsg(2, tt.analogIn(1), 80), -1)));
}`,
  "controller.ts": `export default function (tt) {
  tt.initKernel("prioFP");
  tt.createHandler("control", 1, (segment) =>
    segment === 1 ? 0.0001 : (tt.analogOut(1, 5 * (Math.sin(tt.currentTime()) - tt.getMsg().data)), -1));
  tt.attachNetworkHandler("control");
}`,
  "net.ts": `export default (net) => {
  const turns = net.variable("turns", 0);
  net.process("p", { *body() { for (;;) { yield* net.hold(0.01); turns.set(turns.value + 1); } } });
};`,
};

const modelOf = (stopTime) => ({
  settings: { stopTime },
  blocks: [
    atomic("counter", "counter.ts", [], []),
    { id: "bus", type: "network", params: { nodes: 2, protocol: "can", rate: 1e6 } },
    { id: "sensor", type: "kernel", params: { init: "sensor.ts", inputs: 1, networks: [[1, 1]] } },
    { id: "controller", type: "kernel", params: { init: "controller.ts", outputs: 1, networks: [[1, 2]] } },
    { id: "net", type: "net", params: { code: "net.ts" } },
    { id: "plant", type: "integrator" },
    { id: "y", type: "scope", params: { inputs: 2 } },
  ],
  wires: [
    wire("plant.out", "sensor.in1"),
    wire("controller.out1", "plant.in"),
    wire("plant.out", "y.in1"),
    wire("controller.out1", "y.in2"),
  ],
  files,
});

const PRINT_PEAK = `import { isMainThread } from "node:worker_threads";
if (isMainThread) process.on("exit", () => console.error("peak", process.resourceUsage().maxRSS));`;

/** Without --json, so that it records jobs and frames too, and builds their tables for its summary. */
function onCommandLine(model) {
  const preload = `data:text/javascript,${encodeURIComponent(PRINT_PEAK)}`;
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    ["--import", preload, COMMAND, "run", writeModel(model)],
    {
      encoding: "utf8",
    },
  );
  if (status !== 0) throw new Error(stderr);
  const notices = stderr.trim().split("\n");
  return { bytes: 1024 * Number(notices.pop().split(" ")[1]), headline: stdout.split("\n")[0], notices };
}

/** The page's heap and its arrays, at their peak, and what is left once the statistics are shown too and garbage is collected. */
const inChromium = (model) =>
  withModel(model, async (page) => {
    const session = await page.context().newCDPSession(page);
    let bytes = 0;
    async function look() {
      const { usedSize, backingStorageSize } = await session.send("Runtime.getHeapUsage");
      bytes = Math.max(bytes, usedSize + backingStorageSize);
      return usedSize + backingStorageSize;
    }
    const timer = setInterval(look, 200);
    const run = await runInPage(page).finally(() => clearInterval(timer));
    await page.getByRole("tab", { name: "Statistics" }).click();
    await page.locator(".statistics table").first().waitFor();
    await look();
    await page.getByRole("tab", { name: "Problems" }).click();
    const notices = await page.locator(".problems .row-button").allInnerTexts();
    await session.send("HeapProfiler.collectGarbage");
    return { ...run, keptBytes: await look(), bytes, notices };
  });

const megabytes = (bytes) => `${(bytes / 2 ** 20).toFixed(0)} MB`;
const growth = (long, short) => `${megabytes(long)}, which is ${megabytes(long - short)} more than after a short run`;
function printNotices({ notices }) {
  for (const notice of notices) console.log(`  ${notice.trim()}`);
}

const [short, long] = [modelOf(5), modelOf(TRANSITIONS / TICKS_PER_SECOND)];
console.log(`The record's budget is ${BUDGET_MEGABYTES} MB.`);

const [shortCommand, command] = [short, long].map(onCommandLine);
console.log(`The command line: ${command.headline.replace(/^.*?: /, "")}`);
console.log(`  The process peaks at ${growth(command.bytes, shortCommand.bytes)}.`);
printNotices(command);

const [shortPage, page] = [await inChromium(short), await inChromium(long)];
console.log(`The page: ${page.transitions.toLocaleString("en")} transitions in ${page.seconds.toFixed(0)} s`);
console.log(`  Its heap and arrays peak at ${growth(page.bytes, shortPage.bytes)}.`);
console.log(
  `  It keeps ${growth(page.keptBytes, shortPage.keptBytes)}. Its longest task takes ${page.tasks.running || "under 50"} ms.`,
);
printNotices(page);
if (page.keptBytes - shortPage.keptBytes > BUDGET_MEGABYTES * 2 ** 20)
  throw new Error("The page keeps more than the budget.");
