import type { ReplayCommand, ReplayReport } from "../protocol";
import { wallMilliseconds } from "../simulation";
import { Replay } from "./replay";

const REPORT_MILLISECONDS = 100;

/** It never stops to listen: the page cancels by ending the worker. */
export function serveReplay(send: (report: ReplayReport) => void): (command: ReplayCommand) => void {
  let replay: Replay | undefined;
  return (command) => {
    if (command.kind === "replay") {
      replay?.dispose();
      replay = new Replay(command.model, command.options);
      return;
    }
    if (command.kind === "values") return send({ kind: "values", values: replay?.values(command.request) ?? [] });
    const steps = replay?.window(command.request);
    for (let lastReport = wallMilliseconds(); steps;) {
      const step = steps.next();
      if (step.done) return send({ kind: "window", window: step.value });
      if (wallMilliseconds() - lastReport < REPORT_MILLISECONDS) continue;
      lastReport = wallMilliseconds();
      send({ kind: "share", share: step.value });
    }
  };
}
