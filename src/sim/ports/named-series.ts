import { MOST_NAMES } from "./budget";
import type { Recorder, SeriesWriter } from "./recorder";

/** The logs or the marks of one block, each opened when its code first uses the name. */
export class NamedSeries {
  private readonly byName = new Map<string, SeriesWriter>();
  private hasRefused = false;

  constructor(
    private readonly recorder: Recorder,
    private readonly what: "logs" | "marks",
    private readonly path: readonly string[],
    private readonly open: (name: string) => SeriesWriter,
  ) {}

  /** Undefined for a new name, once there are too many. A log that is listened to is never refused. */
  get(name: string): SeriesWriter | undefined {
    let series = this.byName.get(name);
    if (series) return series;
    const isAdmitted =
      this.byName.size < MOST_NAMES || (this.what === "logs" && this.recorder.awaitsLog(this.path, name));
    if (isAdmitted) this.byName.set(name, (series = this.open(name)));
    else if (!this.hasRefused) {
      this.hasRefused = true;
      this.recorder.noteTooManyNames(this.what, this.path);
    }
    return series;
  }
}
