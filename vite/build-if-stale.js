// For `prepare`, which npm runs twice in an install from git: once after the tools are installed, and once before it packs.
import { execSync } from "node:child_process";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";

const NO_SOURCE = new Set([".git", "dist", "node_modules", "test-results"]);
/** The last file of each of the two builds. */
const BUILT = ["dist/ide/sw.js", "dist/cli/tickloom.js"];

/** A folder's time tells of a file that has gone. */
const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.ctimeMs ?? 0;

const sources = readdirSync(".", { withFileTypes: true })
  .filter(({ name }) => !NO_SOURCE.has(name))
  .flatMap((entry) => {
    const within = entry.isDirectory() ? readdirSync(entry.name, { recursive: true }) : [];
    return [entry.name, ...within.map((path) => join(entry.name, path))];
  });
const builtAt = Math.min(...BUILT.map(changedAt));
if (sources.some((path) => changedAt(path) >= builtAt)) execSync("npm run build", { stdio: "inherit" });
