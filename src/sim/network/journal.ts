import { printValue } from "../../text/wording";
import type { RunContext } from "../ports/context";
import { type Fate, FATES } from "../ports/messages";
import type { SeriesWriter } from "../ports/recorder";
import { FrameEvent, type NetworkInfo } from "../ports/records";
import type { Failure, Frame } from "./frame";

const COLUMNS = ["event", "message", "a", "b", "c", "d", "e"].map((label) => ({ label, held: true }));
const LONGEST_PAYLOAD = 200;

/** Records what happens to each of a network's frames. It only looks. */
export class FrameJournal {
  /** Used again for each row, since a bus writes four for a frame. */
  private readonly row = new Float64Array(COLUMNS.length);

  private constructor(
    private readonly context: RunContext,
    private readonly series: SeriesWriter,
    private readonly network: NetworkInfo,
  ) {}

  /** Undefined if nobody wants it. */
  static of(context: RunContext, path: readonly string[], network: NetworkInfo): FrameJournal | undefined {
    const series = context.recorder.details({ kind: "frames", path, columns: COLUMNS, network });
    return series && new FrameJournal(context, series, network);
  }

  /** Otherwise its rows are only counted. */
  get isRecorded(): boolean {
    return this.series.isRecorded;
  }

  sent({ number, sender, receiver, message }: Frame): void {
    this.write(FrameEvent.Sent, number, sender, receiver, message.bits, message.priority, message.id);
    if (this.network.kind === "ultrasound" || !this.isRecorded) return;
    const text = printValue(message.data, 1);
    this.series.annotate(
      this.context.clock.now,
      text.length > LONGEST_PAYLOAD ? `${text.slice(0, LONGEST_PAYLOAD)}…` : text,
    );
  }

  outcome(
    frame: Frame,
    node: number,
    { fate, culprit = 0, measure = NaN }: Omit<Failure, "fate"> & { fate: Fate },
    isFinal: boolean,
  ): void {
    this.write(FrameEvent.Outcome, frame.number, node, FATES.indexOf(fate), culprit, measure, Number(isFinal));
  }

  write(event: FrameEvent, message: number, a = 0, b = 0, c = 0, d = 0, e = 0): void {
    const { row } = this;
    row[0] = event;
    row[1] = message;
    row[2] = a;
    row[3] = b;
    row[4] = c;
    row[5] = d;
    row[6] = e;
    this.series.appendRow(this.context.clock.now, row);
  }
}
