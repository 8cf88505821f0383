import type { Clock } from "../devs/clock";
import type { AtomicModel } from "../devs/model";
import type { Mark } from "../ports/api";
import { NamedSeries } from "../ports/named-series";
import type { Recorder, SeriesWriter } from "../ports/recorder";

/** Records what code adds to the World view, under the block whose code it is. Each row's text is a mark as JSON, or an event. */
export class MarkRecorder {
  private readonly marks = new Map<AtomicModel | undefined, NamedSeries>();
  private readonly stories = new Map<AtomicModel | undefined, SeriesWriter>();

  constructor(
    private readonly clock: Clock,
    private readonly recorder: Recorder,
  ) {}

  mark(name: string, mark: Mark | undefined): void {
    const { recorder, clock } = this;
    if (!recorder.wantsDetails) return;
    let own = this.marks.get(clock.active);
    if (!own) {
      own = new NamedSeries(recorder, "marks", clock.active?.path ?? [], (name) => this.open("mark", name));
      this.marks.set(clock.active, own);
    }
    const series = own.get(name);
    if (series?.isRecorded) series.log(clock.now, mark ? JSON.stringify(mark) : "");
  }

  story(text: string): void {
    const { active, now } = this.clock;
    if (!this.recorder.wantsDetails) return;
    let series = this.stories.get(active);
    if (!series) this.stories.set(active, (series = this.open("story", "story")));
    series.log(now, text);
  }

  private open(kind: "mark" | "story", name: string): SeriesWriter {
    return this.recorder.series({
      kind,
      path: this.clock.active?.path ?? [],
      name,
      columns: [{ label: name, held: true }],
    });
  }
}
