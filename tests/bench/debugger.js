// Times steps back in the built IDE, from the key press until the status bar has the new transition.
import { withServedIde } from "./served-ide.js";

async function finished(page, address) {
  await page.goto(address);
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

await withServedIde({}, async (address, newPage) => {
  const run = async (example) => finished(await newPage(), `${address}?example=${example}`);
  await report("\nThree servos", await run("three-servos"));
  const tunnel = await run("tunnel");
  await tunnel.keyboard.press(",");
  await tunnel.getByRole("progressbar", { name: "Replay" }).waitFor();
  await tunnel.getByRole("button", { name: "Cancel" }).click();
  await tunnel.getByRole("progressbar", { name: "Replay" }).waitFor({ state: "detached", timeout: 1000 });
  await report("The tunnel's end, after a replay that was cancelled", tunnel);
});
