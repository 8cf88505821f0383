import type { Command, Report } from "../../run/protocol";
import { secureAll } from "../files/autosave";
import { countSandbox } from "./crash-note";
import { packed } from "./parcels";

/** Forbids every connection. A worker made from a blob inherits it. */
const POLICY = "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval'; worker-src blob:";

// The frame starts the worker, which must be a classic one: a module worker does not start without an origin.
// It tells of the worker's faults, and answers each call with null.
const FRAME = `<!doctype html><meta http-equiv="Content-Security-Policy" content="${POLICY}"><script>
addEventListener("message", ({ source, data, ports: [reports, health] }) => {
  if (source !== parent) return;
  const worker = new Worker(URL.createObjectURL(new Blob([data], { type: "text/javascript" })));
  worker.onerror = (event) => health.postMessage(event.message ?? "the worker did not start");
  health.onmessage = () => health.postMessage(null);
  worker.postMessage(undefined, [reports]);
});
</script>`;

/**
 * A worker that runs out of memory ends the frame's process, and no event says so. The frame has a thread of its own, so
 * only then does it stop answering. Calls are counted, not seconds, since the page itself may have been held up.
 */
const CALL_MILLISECONDS = 500;
const MOST_UNANSWERED = 8;

export interface Fault {
  /** Completes "The run broke off: …". */
  reason: string;
  cure: string;
}

const DEATH: Fault = {
  reason: "the browser ended the simulator, most likely for lack of memory",
  cure: "The model is intact. Look for a list in the code that only grows.",
};

/**
 * A worker for one run or import, inside a frame that has no origin and so none of the IDE's storage. Removing the frame ends
 * even code that never returns.
 */
export class Sandbox<Sent = Command, Received = Report> {
  onReport: (report: Received) => void = () => {};
  /** The sandbox has ended by then. */
  onFault: (fault: Fault) => void = () => {};
  private readonly frame = document.createElement("iframe");
  private readonly reports = new MessageChannel();
  private readonly health = new MessageChannel();
  private readonly outbox: unknown[] = [];
  private caller: ReturnType<typeof setInterval> | undefined;
  private unanswered = 0;

  constructor(loadCode = () => import("virtual:simulation-worker")) {
    const { frame, reports, health } = this;
    // In some browsers the page shares the worker's fate.
    secureAll();
    countSandbox(1);
    reports.port1.onmessage = ({ data }: MessageEvent<Received>) => {
      this.unanswered = 0;
      this.onReport(data);
    };
    health.port1.onmessage = ({ data }: MessageEvent<string | null>) => {
      this.unanswered = 0;
      if (data !== null) this.fail({ reason: data.replace(/\.$/, ""), cure: "Try again, or reload the page." });
    };
    frame.sandbox.add("allow-scripts");
    frame.hidden = true;
    frame.srcdoc = FRAME;
    frame.onload = () => {
      loadCode().then(
        ({ default: code }) => this.startWorker(code),
        () => this.fail({ reason: "the simulator could not be loaded", cure: "Reload the page." }),
      );
    };
    document.body.append(frame);
  }

  /** Commands wait in the port until the worker is up. */
  send = (command: Sent): void => {
    const isPosting = this.outbox.length > 0;
    this.outbox.push(...packed(command));
    if (!isPosting) this.postNext();
  };

  terminate(): void {
    if (!this.frame.isConnected) return;
    clearInterval(this.caller);
    this.reports.port1.close();
    this.health.port1.close();
    this.frame.remove();
    countSandbox(-1);
  }

  private postNext(): void {
    if (!this.frame.isConnected) return;
    this.reports.port1.postMessage(this.outbox.shift());
    if (this.outbox.length > 0) setTimeout(() => this.postNext());
  }

  private startWorker(code: string): void {
    const { frame, reports, health } = this;
    if (!frame.isConnected) return;
    frame.contentWindow?.postMessage(code, "*", [reports.port2, health.port2]);
    this.caller = setInterval(() => {
      if (++this.unanswered > MOST_UNANSWERED) this.fail(DEATH);
      else health.port1.postMessage(null);
    }, CALL_MILLISECONDS);
  }

  private fail(fault: Fault): void {
    if (!this.frame.isConnected) return;
    this.terminate();
    this.onFault(fault);
  }
}
