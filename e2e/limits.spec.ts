import { expect, test } from "./ide";

test("a model of 2⁶⁰ blocks opens, says what is wrong, and leaves the page alive", async ({ ide, page }) => {
  const use = (id: string, depth: number) => ({ id, type: "subsystem", params: { definition: `d${depth}` } });
  const definitions = Array.from({ length: 61 }, (_, depth) => [
    `d${depth}`,
    { blocks: depth < 60 ? [use("a", depth + 1), use("b", depth + 1)] : [{ id: "t", type: "clock" }] },
  ]);
  await ide.openFile({ blocks: [use("top", 0)], definitions: Object.fromEntries(definitions) });
  await page.getByRole("tab", { name: "Problems 1" }).click();
  await expect(page.getByRole("list", { name: "Problems" })).toContainText("over 1,000,000 blocks");
  await page.getByRole("tab", { name: "Model", exact: true }).click();
  await ide.block("top").dblclick();
  await expect(ide.block("b")).toBeVisible();
  await page.keyboard.press("ControlOrMeta+K");
  await page.keyboard.type("clock");
  await expect(page.getByRole("dialog").getByRole("option").first()).toContainText(/clock/i);
});

test("a diagram too large to draw says so, and runs", async ({ ide, page }) => {
  const blocks = Array.from({ length: 25_001 }, (_, index) => ({ id: `t${index}`, type: "clock" }));
  await ide.openFile({ blocks });
  await expect(page.getByText("With 25,001 blocks and 0 wires, this diagram is too large")).toBeVisible();
  await ide.runToEnd();
});
