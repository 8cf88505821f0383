import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { gzipSync } from "node:zlib";
import { chromium } from "@playwright/test";
import sirv from "sirv";
import { findChromium } from "../../e2e/chromium.js";

// node tests/bench/first-load.js [FOLDER OF A BUILT IDE]
// All that a first visit fetches until its example has run, fonts and the simulator included.

const BUDGET_KILOBYTES = 500;
const LOADED_LATER = /plotly|CodeEditor|\.worker/i;

const folder = process.argv[2] ?? "dist/ide";
const server = createServer(sirv(folder)).listen(0, "127.0.0.1");
await once(server, "listening");
const browser = await chromium.launch({ executablePath: findChromium() });
const page = await browser.newPage({ serviceWorkers: "block" });
const paths = new Set();
page.on("response", (response) => {
  if (response.ok() && response.url().startsWith("http"))
    paths.add(new URL(response.url()).pathname.replace(/\/$/, "/index.html"));
});
await page.goto(`http://127.0.0.1:${server.address().port}/`);
await page.getByRole("status").getByText("Finished").waitFor({ timeout: 120_000 });
await browser.close();
server.close();

const sizes = [...paths]
  .filter((path) => !LOADED_LATER.test(path))
  .map((path) => ({ path, kilobytes: gzipSync(readFileSync(folder + path)).length / 1000 }))
  .sort((a, b) => b.kilobytes - a.kilobytes);
for (const { path, kilobytes } of sizes) console.log(`${kilobytes.toFixed(1).padStart(7)} kB  ${path}`);
const total = sizes.reduce((sum, { kilobytes }) => sum + kilobytes, 0);
console.log(`${total.toFixed(1).padStart(7)} kB  gzipped in all, of ${BUDGET_KILOBYTES} allowed`);
process.exitCode = total < BUDGET_KILOBYTES ? 0 : 1;
