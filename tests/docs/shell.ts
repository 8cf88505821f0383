import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { onTestFinished } from "vitest";
import { CLI } from "../support/command-line";

/** A folder with these files, which lasts as long as the test. */
export function folderWith(files: Record<string, string | Uint8Array> = {}): string {
  const folder = mkdtempSync(join(tmpdir(), "manual-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), contents, { mode: 0o755 });
  }
  return folder;
}

/** Runs commands in a shell, and gives what they print. It finds only `tickloom` and the programs in the folder's `bin`. */
export async function shell(commands: string, folder: string): Promise<string> {
  const script = `tickloom() { "$NODE" "$CLI" "$@"; }; npx() { "$@"; }\n${commands}`;
  const env = { NODE: process.execPath, CLI, PATH: join(folder, "bin") };
  return (await promisify(execFile)("/bin/sh", ["-ec", script], { cwd: folder, env })).stdout;
}
