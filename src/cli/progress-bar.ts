import type { Progress } from "../run/protocol";
import { formatNumber } from "../text/quantities";

const BAR_WIDTH = 24;
const CLEAR_LINE = "\r\x1b[K";

export function barOf(share: number): string {
  return `${"█".repeat(Math.round(share * BAR_WIDTH)).padEnd(BAR_WIDTH, "░")} ${Math.floor(100 * share)}%`;
}

/** Replaces the last line of standard error, if that is a terminal. */
export function showLine(line: string): void {
  if (process.stderr.isTTY) process.stderr.write(CLEAR_LINE + line.slice(0, (process.stderr.columns || 80) - 1));
}

export function showProgress({ time, stopTime, transitions }: Progress): void {
  const share = stopTime > 0 ? time / stopTime : 0;
  const passed = `${formatNumber(time, 4)} s`;
  const line =
    stopTime === Infinity
      ? `${passed}  #${transitions}  (no stop time: Ctrl+C ends the run)`
      : `${barOf(share)}  ${passed} of ${stopTime} s  #${transitions}`;
  showLine(line);
}

export const clearProgress = (): void => showLine("");
