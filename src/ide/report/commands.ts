import { showMetrics } from "../metrics/opening";
import { type Command, command } from "../shell/command";
import { showExperiments } from "../shell/workspace";

export const RESULT_COMMANDS = {
  experiments: command("Experiments: sweeps and seeds", [], showExperiments),
  metrics: command("Metrics and their limits", [], showMetrics),
  report: command("Download a report", [], async () => (await import("./report")).downloadReport()),
  results: command("Download results", [], async () => (await import("./downloads")).downloadResults()),
  trace: command("Download trace for Perfetto", [], async () => (await import("./downloads")).downloadTrace()),
} satisfies Record<string, Command>;
