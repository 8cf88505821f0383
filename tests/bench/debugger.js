// Times steps back in the built IDE, from the key press until the status bar has the new transition.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { chromium } from "@playwright/test";
import { findChromium } from "../../e2e/chromium.js";

const server = spawn(process.execPath, ["dist/cli/tickloom.js", "--port", "0", "--no-open"], {
  stdio: ["ignore", "pipe", "inherit"],
});
const [address] = /http:\S+/.exec(String((await once(server.stdout, "data"))[0]));
const browser = await chromium.launch({ executablePath: findChromium() });

async function finished(example) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, serviceWorkers: "block" });
  await page.goto(`${address}?example=${example}`);
  await page.getByRole("button", { name: /^Model: (?!Untitled)/ }).waitFor();
  await page.getByRole("button", { name: "Run", exact: true }).click();
  await page.getByRole("status").getByText("Finished").waitFor({ timeout: 60_000 });
  // As long as a person takes to look.
  await page.waitForTimeout(2000);
  return page;
}

function stepBack(page) {
  return page.evaluate(async () => {
    const { document, KeyboardEvent, requestAnimationFrame } = globalThis;
    const status = document.querySelector(".status-bar");
    const [before, began] = [status.textContent, performance.now()];
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key: ",", bubbles: true }));
    do await new Promise(requestAnimationFrame);
    while (status.textContent === before);
    return performance.now() - began;
  });
}

async function report(title, page) {
  const times = [];
  for (let count = 0; count <= 100; count++) times.push(await stepBack(page));
  const rest = times.slice(1).sort((a, b) => a - b);
  const [first, median, most] = [times[0], rest[50], rest[99]].map((time) => time.toFixed(0));
  console.log(
    `${title}: the first step back ${first} ms; the next hundred ${median} ms at the median, and ${most} ms at most`,
  );
  await page.close();
}

try {
  await report("\nThree servos", await finished("three-servos"));
  const tunnel = await finished("tunnel");
  await tunnel.keyboard.press(",");
  await tunnel.getByRole("progressbar", { name: "Replay" }).waitFor();
  await tunnel.getByRole("button", { name: "Cancel" }).click();
  await tunnel.getByRole("progressbar", { name: "Replay" }).waitFor({ state: "detached", timeout: 1000 });
  await report("The tunnel's end, after a replay that was cancelled", tunnel);
} finally {
  await browser.close();
  server.kill();
}
