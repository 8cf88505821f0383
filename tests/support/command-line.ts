import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { afterAll } from "vitest";

export const CLI = resolve("dist/cli/tickloom.js");

/** An empty folder, which lasts until the tests of the calling file have ended. */
export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "tickloom-"));
  afterAll(() => rmSync(folder, { recursive: true }));
  return folder;
}
