import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { gzipSync } from "node:zlib";
import { chromium } from "@playwright/test";
import sirv from "sirv";
import { findChromium } from "../../e2e/chromium.js";

// node tests/bench/first-load.js [FOLDER OF A BUILT IDE]
// All that a first visit fetches until its example has run, fonts and the simulator included.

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

const html = readFileSync(`${folder}/index.html`, "utf8");
const parts = Object.entries({
  "the page, until it can be edited": (path) => path === "/index.html" || html.includes(path),
  fonts: (path) => path.endsWith(".woff2"),
  "the checker, the simulator and the example": () => true,
});
const kilobytes = parts.map(() => 0);
for (const path of [...paths].filter((path) => !LOADED_LATER.test(path)))
  kilobytes[parts.findIndex(([, holds]) => holds(path))] += gzipSync(readFileSync(folder + path)).length / 1000;
const print = (size, what) => console.log(`${size.toFixed(0).padStart(5)} kB gzipped: ${what}`);
parts.forEach(([what], index) => print(kilobytes[index], what));
print(kilobytes[0] + kilobytes[1], "the first load: the page and its fonts");
