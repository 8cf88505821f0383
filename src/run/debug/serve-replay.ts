import type { ModelDocument } from "../../model/document";
import type { RunOptions } from "../protocol";
import { wallMilliseconds } from "../simulation";
import { Replay, type WindowRequest } from "./replay";
import type { TraceWindow } from "./trace";

/** From the page to a worker that replays one run. It works on one window at a time. */
export type ReplayCommand =
  { kind: "replay"; model: ModelDocument; options: RunOptions } | { kind: "window"; request: WindowRequest };

export type ReplayReport = { kind: "share"; share: number } | { kind: "window"; window: TraceWindow };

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
