import { barOf, clearProgress, showLine } from "../progress-bar";

const REDRAW_MILLISECONDS = 200;

/** Only as exact as a guess can be: `40 s`, `12 min`, `3 h 20 min`. */
function roughDuration(seconds: number): string {
  if (seconds < 100) return `${Math.ceil(seconds)} s`;
  const minutes = Math.round(seconds / 60);
  return minutes < 100 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

/** The time left is judged by the `fresh` runs, which took `seconds`: those from an earlier start took no time now. */
export function progressLine(done: number, total: number, fresh: number, seconds: number): string {
  const left = fresh > 0 ? `  ${roughDuration(((total - done) * seconds) / fresh)} left` : "";
  return `${barOf(done / total)}  ${done.toLocaleString("en")} of ${total.toLocaleString("en")} runs${left}`;
}

/** Shows a bar while `work` goes on, if standard error is a terminal. */
export async function withProgress<Result>(
  counts: { readonly done: number; readonly total: number },
  work: () => Promise<Result>,
): Promise<Result> {
  if (!process.stderr.isTTY) return work();
  const [doneBefore, began] = [counts.done, performance.now()];
  const draw = () =>
    showLine(progressLine(counts.done, counts.total, counts.done - doneBefore, (performance.now() - began) / 1000));
  const timer = setInterval(draw, REDRAW_MILLISECONDS);
  draw();
  try {
    return await work();
  } finally {
    clearInterval(timer);
    clearProgress();
  }
}
