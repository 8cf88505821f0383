import { once } from "node:events";
import { createServer } from "node:http";
import { expect, kernelModel, test } from "./ide";

// As a desktop browser does, and the headless shell does not unless it is asked.
const OWN_PROCESS = ["--site-per-process", "--enable-features=IsolateSandboxedIframes"];
const SMALL_HEAP = "--js-flags=--max-old-space-size=384";
test.use({
  launchOptions: [
    ({ launchOptions }, use) => use({ ...launchOptions, args: [...launchOptions.args, ...OWN_PROCESS, SMALL_HEAP] }),
    { scope: "worker" },
  ],
});

test("Stop ends a task that never returns, and the model then runs again", async ({ ide, page }) => {
  await ide.openFile(kernelModel('tt.createTask("spin", 0.5, 1, () => { while (true) {} });'));
  await ide.button("Run").click();
  await expect(ide.status).toContainText("endless loop");
  await ide.button("Stop").click();
  await expect(ide.status).toContainText("Stopped");
  await expect(page.locator("iframe")).toHaveCount(0);
  await expect.poll(() => page.workers().filter((worker) => worker.url().startsWith("blob:null"))).toHaveLength(0);

  await ide.block("cpu").dblclick();
  await ide.typeCode('export default function (tt) { tt.initKernel("prioFP"); console.log("alive"); }');
  await ide.runToEnd();
  await page.getByRole("tab", { name: "Console" }).click();
  await expect(page.getByRole("log")).toContainText("alive");
});

test("a run that uses up the memory fails with that cause, and leaves the page and the model", async ({
  ide,
  page,
}) => {
  await ide.openFile(kernelModel("for (const kept = []; ; ) kept.push(Array(1e5).fill(0.5));"));
  await ide.set("Seed", "7");
  // Playwright gives a page up when any of its frames has crashed, so the page is asked directly.
  const session = await page.context().newCDPSession(page);
  const ask = async (expression: string) => (await session.send("Runtime.evaluate", { expression })).result.value;
  const status = () => ask('document.querySelector(".status-bar")?.innerText ?? ""');
  await ask('document.querySelector(".top-bar .primary").click()');
  await expect.poll(status, { intervals: [100] }).toMatch(/^Failed.*lack of memory.*seed 7/s);
  expect(await ask('document.querySelectorAll("iframe").length')).toBe(0);
});

/** Each way out of a worker, aimed at the test's own server. */
const ways = (address: string) => ({
  fetch: `fetch("${address}/fetch", { mode: "no-cors" }).catch(() => {})`,
  xhr: `{ const request = new XMLHttpRequest(); request.open("GET", "${address}/xhr", false); request.send(); }`,
  socket: `new WebSocket("${address.replace("http", "ws")}/socket")`,
  events: `new EventSource("${address}/events")`,
  script: `importScripts("${address}/script")`,
  module: `eval('import("${address}/module")').catch(() => {})`,
  font: `new FontFace("f", "url(${address}/font)").load().catch(() => {})`,
  nested: `new Worker(URL.createObjectURL(new Blob(['fetch("${address}/nested", { mode: "no-cors" }).catch(() => {})'])))`,
});
const attempts = (address: string) =>
  Object.values(ways(address))
    .map((way) => `try { ${way}; } catch {}`)
    .join("\n");

test("model code cannot reach a server, which the same code in an ordinary worker can", async ({ ide, page }) => {
  let connections = 0;
  const reached = new Set<string>();
  const server = createServer((request, response) => {
    reached.add(request.url!.slice(1));
    response.writeHead(204, { "Access-Control-Allow-Origin": "*" }).end();
  });
  server.on("connection", () => connections++);
  await once(server.listen(0, "127.0.0.1"), "listening");
  const address = `http://127.0.0.1:${server.address().port}`;
  try {
    // Run in real time, so that the worker lives long enough for any request to go out.
    await ide.openFile(kernelModel(`${attempts(address)}\nconsole.log("tried all");`, { stopTime: 2 }));
    await page.getByLabel("Speed").selectOption({ label: "Real time" });
    await ide.runToEnd();
    expect((await ide.download("Download results")).console).toEqual([[0, "cpu", "tried all"]]);
    expect(connections).toBe(0);

    const control = await page.context().newPage();
    await control.goto("/icon.svg");
    await control.evaluate(
      (code) => void (globalThis.kept = new Worker(URL.createObjectURL(new Blob([code])))),
      attempts(address),
    );
    await expect.poll(() => [...reached].sort()).toEqual(Object.keys(ways(address)).sort());
  } finally {
    server.closeAllConnections();
    server.close();
  }
});

test("model code cannot reach the IDE's storage", async ({ ide, page }) => {
  await ide.openFile(
    kernelModel(`
      const probes = { indexedDB: () => indexedDB.open("tickloom"), localStorage: () => localStorage.length, caches: () => caches.keys(),
        files: () => navigator.storage.getDirectory(), page: () => parent.document };
      for (const [name, probe] of Object.entries(probes)) {
        try { probe(); console.log(name, "reached"); } catch (error) { console.log(name, error.name); }
      }
      console.log("origin", origin);`),
  );
  await ide.set("Seed", "2");
  await expect(page.getByText("Saved", { exact: true })).toBeVisible();
  expect(await page.evaluate(async () => (await indexedDB.databases()).map(({ name }) => name))).toContain("tickloom");

  await ide.runToEnd();
  expect((await ide.download("Download results")).console.map((row) => row[2])).toEqual([
    "indexedDB SecurityError",
    "localStorage ReferenceError",
    "caches ReferenceError",
    "files TypeError",
    "page ReferenceError",
    "origin null",
  ]);
});
