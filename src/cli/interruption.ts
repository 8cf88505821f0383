import { ExitStatus } from "./exit";

/** One Ctrl+C can arrive twice: from the terminal, and from a program such as npx that passes it on. */
const ECHO_MILLISECONDS = 500;

/** Ctrl+C came before there was anything to show. */
export class Interruption extends Error {}

/** Does `work` with a signal that Ctrl+C sets, so that it can keep what it has. A second Ctrl+C ends the process at once. */
export async function interruptible<Result>(
  work: (signal: AbortSignal) => Promise<Result>,
  names: readonly NodeJS.Signals[] = ["SIGINT"],
): Promise<Result> {
  const interruption = new AbortController();
  let first: number | undefined;
  function interrupt(): void {
    first ??= performance.now();
    if (performance.now() - first > ECHO_MILLISECONDS) process.exit(ExitStatus.Interrupted);
    interruption.abort();
  }
  for (const name of names) process.on(name, interrupt);
  try {
    return await work(interruption.signal);
  } finally {
    // Otherwise the echo may still come.
    if (first === undefined) for (const name of names) process.off(name, interrupt);
  }
}
