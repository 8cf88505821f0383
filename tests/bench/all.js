// `npm run bench` runs every benchmark. `npm run bench -- phold edf` runs those workloads beside their peers, and in the browser.
import { spawnSync } from "node:child_process";
import { join } from "node:path";

const SCRIPTS = [
  "beside-peers",
  "in-browser",
  "long-run",
  "kernel",
  "networks",
  "matlab",
  "sweep",
  "scrubbing",
  "debugger",
  "scaling",
  "diagram",
  "first-load",
];

const workloads = process.argv.slice(2);
for (const script of workloads.length > 0 ? ["beside-peers", "in-browser"] : SCRIPTS) {
  console.log(`\n== ${script}.js`);
  const { status } = spawnSync(process.execPath, [join(import.meta.dirname, `${script}.js`), ...workloads], {
    stdio: "inherit",
  });
  if (status !== 0) process.exitCode = 1;
}
