import { expect, test } from "./ide";

const CODE = `export default function (net) {
  const count = net.variable("<b>count</b>", 0);
  const full = net.derive("full", () => count.value >= 2);
  net.process("fill", { *body() { while (!full.value) { yield* net.hold(0.25); count.set(count.value + 1); } } });
  net.process("guard", { *body() { yield* net.until(full); yield* net.hold(2); } });
}`;

test("a net's inspector shows its graph, values and queues, turn by turn", async ({ ide, page }) => {
  await ide.openFile({ blocks: [{ id: "net", type: "net", params: { code: "net.ts" } }], files: { "net.ts": CODE } });
  await ide.runToEnd();
  await ide.block("net").click();
  const queue = (name: string) => page.getByRole("list", { name }).getByRole("listitem");
  await expect(queue("Ready")).toHaveText(["fill", "guard"]);
  await expect(queue("Waiting")).toHaveText(["guard holds to 2.5 s"]);
  await expect(ide.button("full formula true")).toBeVisible();

  await ide.button("Larger view").click();
  await ide.button("Previous turn").click();
  await expect(queue("Waiting")).toHaveText(["guard until condition", "fill holds to 500 ms"]);
  await expect(page.getByRole("img", { name: "4 objects and 3 edges" })).toContainText("<b>count</b>1");

  // The dialog's keys are not the diagram's.
  await page.keyboard.press("Delete");
  await page.keyboard.press("Escape");
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await expect(ide.button("full formula false")).toBeVisible();
});
