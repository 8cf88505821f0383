import { create } from "zustand";
import type { ModelDocument } from "../../model/document";
import type { TraceWindow, ValuesRequest, WindowRequest } from "../../run/debug/trace";
import type { ReplayCommand, ReplayReport, RunOptions } from "../../run/protocol";
import { Sandbox } from "../run/sandbox";

/** The share of its way that a replay under way has come. */
export const useReplayShare = create<{ share: number }>(() => ({ share: 0 }));

export class ReplayCancelled extends Error {}

type Answer = Exclude<ReplayReport, { kind: "share" }>;

/** The page's side of a worker that replays one run. It serves requests in turn. */
export class ReplayLink {
  private sandbox: Sandbox<ReplayCommand, ReplayReport> | undefined;
  private waiting: { resolve: (answer: Answer) => void; reject: (error: Error) => void }[] = [];

  constructor(
    private readonly model: ModelDocument,
    private readonly options: RunOptions,
  ) {}

  async request(request: WindowRequest): Promise<TraceWindow> {
    if (this.waiting.length === 0) useReplayShare.setState({ share: 0 });
    return (await this.ask({ kind: "window", request })).window;
  }

  async values(request: ValuesRequest): Promise<number[]> {
    return (await this.ask({ kind: "values", request })).values;
  }

  /** A later request starts a new worker. */
  close(error: Error = new ReplayCancelled()): void {
    this.sandbox?.terminate();
    this.sandbox = undefined;
    for (const { reject } of this.waiting.splice(0)) reject(error);
  }

  /** A command is answered by a report of its own kind. */
  private ask<Kind extends Answer["kind"]>(command: ReplayCommand & { kind: Kind }): Promise<Answer & { kind: Kind }> {
    (this.sandbox ??= this.open()).send(command);
    const answer = new Promise<Answer>((resolve, reject) => this.waiting.push({ resolve, reject }));
    return answer as Promise<Answer & { kind: Kind }>;
  }

  private open(): Sandbox<ReplayCommand, ReplayReport> {
    const sandbox = new Sandbox<ReplayCommand, ReplayReport>();
    sandbox.onFault = ({ reason, cure }) => this.close(new Error(`The replay broke off: ${reason}. ${cure}`));
    sandbox.onReport = (report) => {
      if (report.kind !== "values") useReplayShare.setState({ share: report.kind === "share" ? report.share : 0 });
      if (report.kind !== "share") this.waiting.shift()?.resolve(report);
    };
    sandbox.send({ kind: "replay", model: this.model, options: this.options });
    return sandbox;
  }
}
