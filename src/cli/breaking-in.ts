// A thread in an endless loop takes no messages. Only V8's inspector can have it do something between two turns of the
// loop. The session stays within the process, and opens no port.
import { threadId, type Worker } from "node:worker_threads";

const LONGEST_WAIT_MILLISECONDS = 3000;

const keyOf = (thread: number) => `tickloom.breakIn.${thread}`;

/** For the thread's side: what it does when it is broken in on. */
export function onBreakIn(action: () => void): void {
  Object.defineProperty(globalThis, Symbol.for(keyOf(threadId)), { value: action });
}

/** Has a thread do its `onBreakIn` action, whatever it is busy with. It does nothing where Node does not allow that. */
export async function breakIn(worker: Worker): Promise<void> {
  const expression = `globalThis[Symbol.for("${keyOf(worker.threadId)}")]?.()`;
  const message = JSON.stringify({ id: 1, method: "Runtime.evaluate", params: { expression, silent: true } });
  try {
    const session = new (await import("node:inspector")).Session();
    session.connect();
    await new Promise<void>((resolve) => {
      setTimeout(resolve, LONGEST_WAIT_MILLISECONDS).unref();
      session.on("NodeWorker.attachedToWorker", ({ params: { sessionId, workerInfo } }) => {
        if (workerInfo.title.startsWith(`[worker ${worker.threadId}]`))
          session.post("NodeWorker.sendMessageToWorker", { sessionId, message });
      });
      session.on("NodeWorker.receivedMessageFromWorker", () => resolve());
      worker.once("exit", () => resolve());
      session.post("NodeWorker.enable", { waitForDebuggerOnStart: false }, (error) => error && resolve());
    });
    session.disconnect();
  } catch {
    // Node can be built, or started, without its inspector.
  }
}
