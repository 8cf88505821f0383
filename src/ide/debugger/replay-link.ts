import { create } from "zustand";
import type { ModelDocument } from "../../model/document";
import type { TraceWindow, WindowRequest } from "../../run/debug/trace";
import type { ReplayCommand, ReplayReport, RunOptions } from "../../run/protocol";
import { Sandbox } from "../run/sandbox";

/** The share of its way that a replay under way has come. */
export const useReplayShare = create<{ share: number }>(() => ({ share: 0 }));

export class ReplayCancelled extends Error {}

/** The page's side of a worker that replays one run. It serves requests in turn. */
export class ReplayLink {
  private sandbox: Sandbox<ReplayCommand, ReplayReport> | undefined;
  private waiting: { resolve: (window: TraceWindow) => void; reject: (error: Error) => void }[] = [];

  constructor(
    private readonly model: ModelDocument,
    private readonly options: RunOptions,
  ) {}

  request(request: WindowRequest): Promise<TraceWindow> {
    (this.sandbox ??= this.open()).send({ kind: "window", request });
    if (this.waiting.length === 0) useReplayShare.setState({ share: 0 });
    return new Promise((resolve, reject) => this.waiting.push({ resolve, reject }));
  }

  /** A later request starts a new worker. */
  close(error: Error = new ReplayCancelled()): void {
    this.sandbox?.terminate();
    this.sandbox = undefined;
    for (const { reject } of this.waiting.splice(0)) reject(error);
  }

  private open(): Sandbox<ReplayCommand, ReplayReport> {
    const sandbox = new Sandbox<ReplayCommand, ReplayReport>();
    sandbox.onFault = (message) => this.close(new Error(`The replay broke off: ${message}.`));
    sandbox.onReport = (report) => {
      useReplayShare.setState({ share: report.kind === "share" ? report.share : 0 });
      if (report.kind === "window") this.waiting.shift()?.resolve(report.window);
    };
    sandbox.send({ kind: "replay", model: this.model, options: this.options });
    return sandbox;
  }
}
