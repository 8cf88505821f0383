// Runs each example in the built IDE, and stores a picture of its results for the gallery.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { chromium } from "@playwright/test";
import { findChromium } from "./chromium.js";

const [WIDTH, HEIGHT] = [720, 300];
/** These are best seen from above, at this share of their run. */
const WORLDS = { tunnel: 0.6, aodv: 0.1 };

const examples = JSON.parse(readFileSync("public/examples/index.json", "utf8")).map(({ name }) => name);
const server = spawn(process.execPath, ["dist/cli/tickloom.js", "--port", "0", "--no-open"], {
  stdio: ["ignore", "pipe", "inherit"],
});
const [address] = /http:\S+/.exec(String((await once(server.stdout, "data"))[0]));
const browser = await chromium.launch({ executablePath: findChromium() });

async function resultsOf(page, name) {
  if (!(name in WORLDS)) {
    const { y } = await page.locator(".track.plot, .track").first().boundingBox();
    return { x: 240, y };
  }
  await page.getByRole("tab", { name: "World" }).click();
  await page.mouse.click(240 + WIDTH * WORLDS[name], (await page.locator(".track.plot").first().boundingBox()).y + 20);
  const picture = page.getByRole("img", { name: /^The world/ });
  // The picture has about half of the window's height.
  const excess = (await picture.boundingBox()).height - HEIGHT;
  await page.setViewportSize({ width: WIDTH, height: Math.round(page.viewportSize().height - excess / 0.56) });
  await page.waitForTimeout(1000);
  const { x, y, width, height } = await picture.boundingBox();
  return { x: x + (width - WIDTH) / 2, y: y + (height - HEIGHT) / 2 };
}

try {
  mkdirSync("public/thumbnails", { recursive: true });
  for (const name of process.argv.length > 2 ? process.argv.slice(2) : examples) {
    const viewport = name in WORLDS ? { width: WIDTH + 20, height: 900 } : { width: WIDTH + 250, height: 900 };
    const page = await browser.newPage({ viewport, serviceWorkers: "block" });
    await page.goto(`${address}?example=${name}`);
    await page.getByRole("button", { name: /^Model: (?!Untitled)/ }).waitFor();
    await page.keyboard.press("Control+Enter");
    await page.getByRole("status").getByText("Finished").waitFor({ timeout: 120_000 });
    const corner = await resultsOf(page, name);
    await page.mouse.move(0, 0);
    const session = await page.context().newCDPSession(page);
    for (const colorScheme of ["light", "dark"]) {
      await page.emulateMedia({ colorScheme });
      await page.waitForTimeout(1200);
      const clip = { ...corner, width: WIDTH, height: HEIGHT, scale: 1 };
      const { data } = await session.send("Page.captureScreenshot", { format: "webp", quality: 70, clip });
      writeFileSync(`public/thumbnails/${name}-${colorScheme}.webp`, data, "base64");
    }
    await page.close();
  }
} finally {
  await browser.close();
  server.kill();
}
