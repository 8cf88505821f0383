import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "@playwright/test";

/** The headless shell takes a third less time, since it opens no window for each test. */
const NAMES = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

/** The browser that CHROMIUM_PATH names, or one on the PATH, or Playwright's own. */
export function findChromium() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  return [process.env.CHROMIUM_PATH, ...onPath, chromium.executablePath()].find((path) => path && existsSync(path));
}

function succeeds(command, args, timeout) {
  const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
  return spawnSync(command, args, { stdio: "inherit", env, timeout }).status === 0;
}

/** Installs Playwright's own Chromium if there is none, and failing that the system's package, given the right to. */
export function ensureChromium() {
  if (findChromium()) return;
  const isRoot = process.getuid?.() === 0;
  const playwright = [join("node_modules", "@playwright", "test", "cli.js"), "install", "--no-shell", "chromium"];
  // Playwright's build needs system libraries, which only root can add.
  const installed = succeeds(process.execPath, playwright, 180_000);
  if (installed && isRoot) succeeds(process.execPath, [playwright[0], "install-deps", "chromium"]);
  if (!installed && isRoot && succeeds("apt-get", ["update", "-qq"]))
    NAMES.slice(0, 2).some((name) => succeeds("apt-get", ["install", "-y", "-qq", name]));
  if (findChromium()) return;
  console.error("The browser tests need Chromium, and none could be installed. Install one, or set CHROMIUM_PATH.");
  process.exit(1);
}
