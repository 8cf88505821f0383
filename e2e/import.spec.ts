import { writeFile } from "node:fs/promises";
import { strToU8, zipSync } from "fflate";
import { simulinkFile } from "../tests/support/simulink";
import { TANK, TANK_CODE } from "../tests/support/truetime-project";
import { expect, test } from "./ide";

test("a dropped TrueTime project is reported on, mended by a setup script, and run", async ({ ide, page }, info) => {
  const code = { ...TANK_CODE, "endless.m": "level = 1; gain = 1;\nwhile true\nend" };
  const zip = zipSync({
    lab: {
      ...Object.fromEntries(Object.entries(code).map(([name, text]) => [name, strToU8(text)])),
      "tank.slx": simulinkFile(TANK),
      "damaged.mdl": strToU8("Model {"),
      "blocks.mdl": simulinkFile({ blocks: [], top: "Library" }, "mdl text"),
    },
  });
  await writeFile(info.outputPath("lab.zip"), zip);
  await ide.startEmpty();
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [info.outputPath("lab.zip")], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"])
    await session.send("Input.dispatchDragEvent", { type, x: 700, y: 300, data });

  const dialog = page.getByRole("dialog", { name: "Import from TrueTime" });
  await expect(dialog.getByRole("listitem")).toHaveText(["lab/damaged.mdl", "lab/tank.slx"]);
  await ide.button("lab/damaged.mdl").click();
  await expect(dialog.getByRole("alert")).toContainText("lab/damaged.mdl:1: The file is cut off");
  await expect(page.locator(".model-name")).toHaveText("Untitled");
  await ide.button("Choose another diagram").click();
  await ide.button("lab/tank.slx").click();

  // Two scripts assign what is missing, so neither is chosen.
  const refused = dialog.getByRole("list", { name: "Refused" });
  await refused.getByRole("button", { name: /^Valve/ }).click();
  await expect(ide.block("Valve")).toHaveClass(/selected/);
  await ide.menu("Import report…");
  await dialog.getByLabel("Setup script").selectOption("endless.m");
  await expect(dialog).toContainText("Importing");
  await ide.button("Cancel").click();
  await dialog.getByLabel("Setup script").selectOption("constants.m");
  await expect(dialog).toContainText("4 converted, 0 skipped, 0 refused");
  await ide.button("Show the model").click();

  await ide.runToEnd();
  await expect.poll(async () => (await ide.plotted("Level"))[0]?.y.at(-1)).toBeCloseTo(2 * 5 * 3);

  await page.reload();
  await ide.menu("Import report…");
  await expect(dialog).toContainText("4 converted, 0 skipped, 0 refused");
  await expect(dialog.getByLabel("Setup script")).toBeHidden();
});
