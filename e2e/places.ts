import { expect, type Locator } from "@playwright/test";

/** Where something is, once it has lain still for a frame. `boundingBox` alone gives null for what is being redrawn. */
export async function boxOf(locator: Locator) {
  let box;
  await expect(async () => {
    const before = await locator.boundingBox();
    await locator.page().evaluate(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))));
    box = await locator.boundingBox();
    expect(box).not.toBeNull();
    expect(box).toEqual(before);
  }).toPass({ intervals: [10], timeout: 20_000 });
  return box;
}

export async function centreOf(locator: Locator) {
  const { x, y, width, height } = await boxOf(locator);
  return { x: x + width / 2, y: y + height / 2 };
}

/** A locator's own click can take the menu that it opens for something in its way, and then waits for ever. */
export async function rightClick(locator: Locator) {
  const { x, y } = await centreOf(locator);
  await locator.page().mouse.click(x, y, { button: "right" });
}
