import type { Progress } from "../run/protocol";
import { formatNumber } from "../text/quantities";

const BAR_WIDTH = 24;
const CLEAR_LINE = "\r\x1b[K";

/** Shows a run's progress on standard error, if that is a terminal. */
export function showProgress({ time, stopTime, transitions }: Progress): void {
  if (!process.stderr.isTTY) return;
  const share = stopTime > 0 ? time / stopTime : 0;
  const bar = "█".repeat(Math.round(share * BAR_WIDTH)).padEnd(BAR_WIDTH, "░");
  const passed = `${formatNumber(time, 4)} s`;
  const line =
    stopTime === Infinity
      ? `${passed}  #${transitions}  (no stop time: Ctrl+C ends the run)`
      : `${bar} ${Math.floor(100 * share)}%  ${passed} of ${stopTime} s  #${transitions}`;
  process.stderr.write(CLEAR_LINE + line.slice(0, (process.stderr.columns || 80) - 1));
}

export function clearProgress(): void {
  if (process.stderr.isTTY) process.stderr.write(CLEAR_LINE);
}
