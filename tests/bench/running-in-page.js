/* global window, document, DataTransfer, DragEvent, requestIdleCallback */
// The built IDE in Chromium, for benchmarks. IDE names another folder than dist/ide.
import { withServedIde } from "./served-ide.js";

/** A user looks at a model before pressing Run. The page loads Plotly meanwhile, which counts as opening. */
const LOOKING_MILLISECONDS = 2500;
const PATIENCE_MILLISECONDS = 30 * 60_000;

// As on a desktop, the sandbox has a process of its own. Imitating a GPU would take a core from the run.
const ARGS = [
  "--site-per-process",
  "--enable-features=IsolateSandboxedIframes",
  "--disable-gpu",
  "--disable-software-rasterizer",
];

/** In the page: notes its long tasks, and when the first and the last report of a run have come. */
function watch() {
  const seen = (window.seen = { tasks: [], clicked: 0, began: 0 });
  new PerformanceObserver((list) => {
    for (const { startTime, duration } of list.getEntries()) seen.tasks.push([startTime, duration]);
  }).observe({ type: "longtask" });
  document.addEventListener("pointerdown", ({ timeStamp }) => (seen.clicked = timeStamp), true);
  const { set } = Object.getOwnPropertyDescriptor(MessagePort.prototype, "onmessage");
  seen.end = new Promise((resolve) => {
    Object.defineProperty(MessagePort.prototype, "onmessage", {
      set(handler) {
        set.call(this, (event) => {
          const { records, status, transitions, wallSeconds } = event.data ?? {};
          if (records) seen.began ||= performance.now();
          handler(event);
          if (records && status !== "running") resolve({ status, transitions, wallSeconds, ended: performance.now() });
        });
      },
    });
  });
}

/** Waits until the page has had nothing to do for a second. */
function untilQuiet(page) {
  return page.evaluate(async () => {
    for (let count = -1; count !== window.seen.tasks.length;) {
      count = window.seen.tasks.length;
      await new Promise((resolve) => setTimeout(resolve, 1000));
      await new Promise(requestIdleCallback);
    }
  });
}

async function show(page, address, model) {
  if (typeof model === "string") await page.goto(`${address}?example=${model.replace("example:", "")}`);
  else {
    await page.goto(`${address}?new`);
    await page.getByText("Double-click to add a block").waitFor();
    await page.evaluate(
      (text) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], "bench.tickloom.json"));
        document.querySelector(".app").dispatchEvent(new DragEvent("drop", { bubbles: true, dataTransfer }));
      },
      JSON.stringify({ format: "tickloom/1", ...model, name: "Bench" }),
    );
    await page.locator('[aria-label="Model: Bench"]').waitFor();
  }
  await page.locator(".status-bar").waitFor();
  await page.waitForTimeout(LOOKING_MILLISECONDS);
  await untilQuiet(page);
}

/** Opens a model, or "example:NAME", in a fresh browser, and gives the page to `use`. */
export function withModel(model, use) {
  return withServedIde({ folder: process.env.IDE, args: ARGS }, async (address, newPage) => {
    const page = await newPage();
    page.setDefaultTimeout(PATIENCE_MILLISECONDS);
    await page.addInitScript(watch);
    await show(page, address, model);
    return use(page);
  });
}

/**
 * Presses Run, and waits until all is drawn. `seconds` is from the first report, which follows compiling, until the page
 * has taken in the last. `tasks` has the page's longest in each phase, in milliseconds, or 0 if none took 50.
 */
export async function runInPage(page) {
  const box = await page.locator("header button", { hasText: /^\s*Run\s*$/ }).boundingBox();
  // Playwright's own click would search the page for the button once more.
  await page.mouse.click(box.x + box.width / 2, box.y + box.height / 2);
  const { status, ended, ...counts } = await page.evaluate(() => window.seen.end);
  if (status !== "finished") throw new Error(await page.locator(".status-bar").innerText());
  await untilQuiet(page);
  const { tasks, clicked, began } = await page.evaluate(() => ({ ...window.seen, end: undefined }));
  const longest = (from, to) =>
    Math.max(
      0,
      ...tasks.filter(([start, length]) => start + length > from && start + length <= to).map(([, length]) => length),
    );
  return {
    ...counts,
    seconds: (ended - began) / 1000,
    startSeconds: (began - clicked) / 1000,
    tasks: { opening: longest(0, clicked), starting: longest(clicked, began), running: longest(began, Infinity) },
  };
}
