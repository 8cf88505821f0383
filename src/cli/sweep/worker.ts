import { parentPort } from "node:worker_threads";
import { serveCases } from "../../run/sweep/serve-cases";

// The model holds all its files, so a file that is edited during the sweep changes no run.
parentPort?.on(
  "message",
  serveCases((report) => parentPort?.postMessage(report)),
);
