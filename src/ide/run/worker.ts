import { serveReplay } from "../../run/debug/serve-replay";
import type { Command, ReplayCommand } from "../../run/protocol";
import { serveRun } from "../../run/serve";
import type { SweepCommand } from "../../run/sweep/pool";
import { serveCases } from "../../run/sweep/serve-cases";
import { unpacking } from "./parcels";

// Taken before the run replaces it.
const setTimer = setTimeout.bind(globalThis);

/** A message to oneself lets commands in like a timer of 0 does, without that one's delay of milliseconds. */
function createYielder(): (callback: () => void) => void {
  const { port1, port2 } = new MessageChannel();
  return (callback) => {
    port1.onmessage = callback;
    port2.postMessage(undefined);
  };
}

// A promise of the host's that fails ends the run, as it does in Node.
addEventListener("unhandledrejection", ({ reason }) => reportError(reason));

addEventListener(
  "message",
  ({ ports: [page] }) => {
    const yieldTo = createYielder();
    const obey = serveRun({
      send: (report) => page.postMessage(report),
      later: (callback, milliseconds) => (milliseconds > 0 ? setTimer(callback, milliseconds) : yieldTo(callback)),
    });
    const replay = serveReplay((report) => page.postMessage(report));
    const sweep = serveCases((report) => page.postMessage(report));
    const take = unpacking((data: Command | ReplayCommand | SweepCommand) => {
      if (data.kind === "sweep" || data.kind === "case") sweep(data);
      else if (data.kind === "replay" || data.kind === "window" || data.kind === "values") replay(data);
      else obey(data);
    });
    page.onmessage = ({ data }: MessageEvent<Parameters<typeof take>[0]>) => take(data);
  },
  { once: true },
);
