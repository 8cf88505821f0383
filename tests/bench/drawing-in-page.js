/* global document, requestAnimationFrame, DataTransfer, DragEvent */
import { withServedIde } from "./served-ide.js";

/** In the page: the milliseconds from dropping the file until it is shown with so many blocks and wires. */
export async function timeOpening({ text, name, count }) {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], "large.tickloom.json"));
  const start = performance.now();
  document.querySelector(".app").dispatchEvent(new DragEvent("drop", { bubbles: true, dataTransfer }));
  while (
    document.querySelector(".breadcrumbs")?.textContent !== name ||
    document.querySelectorAll(".react-flow__node, .react-flow__edge").length < count
  ) {
    if (performance.now() - start > 120_000) throw new Error("The diagram did not open.");
    await new Promise(requestAnimationFrame);
  }
  await new Promise(requestAnimationFrame);
  return performance.now() - start;
}

/**
 * Lends `use` a function that opens the IDE in a new page. With the page comes `measured`, which gives an action's result
 * and the milliseconds of processor time that the page's thread took meanwhile. A busy machine changes those little.
 */
export function withIde(folder, use) {
  async function open(address, page) {
    await page.goto(`${address}?example=oscillator`, { waitUntil: "networkidle" });
    await page.locator(".react-flow__node").first().waitFor();
    const session = await page.context().newCDPSession(page);
    await session.send("Performance.enable", { timeDomain: "threadTicks" });
    const work = async () =>
      1000 * (await session.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration").value;
    async function measured(act) {
      const before = await work();
      return [await act(), (await work()) - before];
    }
    return { page, measured };
  }
  return withServedIde({ folder }, (address, newPage) =>
    use(async (viewport) => open(address, await newPage(viewport))),
  );
}
