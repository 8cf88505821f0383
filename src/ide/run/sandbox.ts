import type { Command, Report } from "../../run/protocol";

/** Forbids every connection. A worker made from a blob inherits it. */
const POLICY = "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval'; worker-src blob:";

// The frame only starts the worker, which must be a classic one: a module worker does not start without an origin.
const FRAME = `<!doctype html><meta http-equiv="Content-Security-Policy" content="${POLICY}"><script>
addEventListener("message", ({ source, data, ports: [reports, faults] }) => {
  if (source !== parent) return;
  const worker = new Worker(URL.createObjectURL(new Blob([data], { type: "text/javascript" })));
  worker.onerror = (event) => faults.postMessage(event.message ?? "the worker did not start");
  worker.postMessage(undefined, [reports]);
});
</script>`;

/**
 * A worker for one run or import, inside a frame that has no origin and so none of the IDE's storage. Removing the frame ends
 * even code that never returns.
 */
export class Sandbox<Sent = Command, Received = Report> {
  onReport: (report: Received) => void = () => {};
  onFault: (message: string) => void = () => {};
  private readonly frame = document.createElement("iframe");
  private readonly reports = new MessageChannel();

  constructor(loadCode = () => import("virtual:simulation-worker")) {
    const { frame, reports } = this;
    const faults = new MessageChannel();
    reports.port1.onmessage = ({ data }: MessageEvent<Received>) => this.onReport(data);
    faults.port1.onmessage = ({ data }) => this.onFault(String(data));
    frame.sandbox.add("allow-scripts");
    frame.hidden = true;
    frame.srcdoc = FRAME;
    frame.onload = () => {
      loadCode().then(
        ({ default: code }) => frame.contentWindow?.postMessage(code, "*", [reports.port2, faults.port2]),
        () => this.onFault("the simulator could not be loaded"),
      );
    };
    document.body.append(frame);
  }

  /** Commands wait in the port until the worker is up. */
  send = (command: Sent): void => this.reports.port1.postMessage(command);

  terminate(): void {
    this.reports.port1.close();
    this.frame.remove();
  }
}
