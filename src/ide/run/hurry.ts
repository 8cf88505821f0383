/** The views take no more than this share of the time of a run at full speed, and follow it one to five times a second. */
const SHARE = 1 / 8;
const [LEAST_MILLISECONDS, MOST_MILLISECONDS] = [200, 1000];

/** Spaces the updates of the views by what they cost, to leave the processor to the run. */
export class Hurry {
  private lastUpdate = -Infinity;
  private gap = LEAST_MILLISECONDS;
  private timer: ReturnType<typeof setTimeout> | undefined;

  /** Drops an update that is waiting. */
  now(update: () => void): void {
    clearTimeout(this.timer);
    this.lastUpdate = performance.now();
    this.gap = LEAST_MILLISECONDS;
    update();
  }

  /** Takes the place of an update that is waiting. */
  soon(update: () => void): void {
    const wait = this.lastUpdate + this.gap - performance.now();
    clearTimeout(this.timer);
    if (wait > 0) this.timer = setTimeout(() => this.measure(update), wait);
    else this.measure(update);
  }

  private measure(update: () => void): void {
    const began = (this.lastUpdate = performance.now());
    const afterPaint = () => {
      this.gap = Math.min(Math.max((performance.now() - began) / SHARE, LEAST_MILLISECONDS), MOST_MILLISECONDS);
    };
    update();
    if (!document.hidden) requestAnimationFrame(() => setTimeout(afterPaint));
  }
}
