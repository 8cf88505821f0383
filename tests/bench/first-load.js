import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { BUILT_IDE, withServedIde } from "./served-ide.js";

// node tests/bench/first-load.js [FOLDER OF A BUILT IDE]
// All that a first visit fetches until its example has run, fonts and the simulator included.

const LOADED_LATER = /plotly|CodeEditor|\.worker/i;

const folder = process.argv[2] ?? BUILT_IDE;
const paths = new Set();
await withServedIde({ folder }, async (address, newPage) => {
  const page = await newPage();
  page.on("response", (response) => {
    if (response.ok() && response.url().startsWith("http"))
      paths.add(new URL(response.url()).pathname.replace(/\/$/, "/index.html"));
  });
  await page.goto(address);
  await page.getByRole("status").getByText("Finished").waitFor({ timeout: 120_000 });
});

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
