import type { Clock } from "../devs/clock";
import type { Mark } from "../ports/api";
import type { Recorder, SeriesWriter } from "../ports/recorder";

/** Records what code adds to the World view, under the block whose code it is. Each row's text is a mark as JSON, or an event. */
export class MarkRecorder {
  private readonly series = new Map<string, SeriesWriter>();

  constructor(
    private readonly clock: Clock,
    private readonly recorder: Recorder,
  ) {}

  mark(name: string, mark: Mark | undefined): void {
    if (this.recorder.wantsDetails) this.write("mark", name, mark ? JSON.stringify(mark) : "");
  }

  story(text: string): void {
    if (this.recorder.wantsDetails) this.write("story", "story", text);
  }

  private write(kind: "mark" | "story", name: string, text: string): void {
    const path = this.clock.active?.path ?? [];
    const key = JSON.stringify([kind, path, name]);
    let series = this.series.get(key);
    if (!series)
      this.series.set(
        key,
        (series = this.recorder.series({ kind, path, name, columns: [{ label: name, held: true }] })),
      );
    series.log(this.clock.now, text);
  }
}
