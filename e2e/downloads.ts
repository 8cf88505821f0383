import { readFile } from "node:fs/promises";
import { type Ide, test } from "./ide";

/** Takes a file from a download button's menu, keeps it among the test's results, and gives its text. */
export async function exported(ide: Ide, button: string, format: "SVG" | "PNG" | "CSV"): Promise<string> {
  const download = ide.page.waitForEvent("download");
  await ide.button(button).click();
  await ide.page.getByRole("menuitem", { name: `Download as ${format}` }).click();
  const path = test.info().outputPath((await download).suggestedFilename());
  await (await download).saveAs(path);
  return readFile(path, "utf8");
}
