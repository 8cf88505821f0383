import { formatTime } from "../../text/quantities";
import type { Clock } from "../devs/clock";
import { type Ticks, toSeconds } from "../devs/time";
import {
  type ConsoleLine,
  type LogValue,
  type RecordBatch,
  type RowChunk,
  ScheduleState,
  type SeriesInfo,
} from "./records";

export interface RecordLimits {
  bytes: number;
  consoleLines: number;
}

const DEFAULT_RECORD_LIMITS: RecordLimits = { bytes: 256 * 2 ** 20, consoleLines: 100_000 };

const NUMBER_BYTES = Float64Array.BYTES_PER_ELEMENT;
/** What a text costs beyond its characters, roughly. */
const TEXT_OVERHEAD_BYTES = 48;
const JOB_COLUMNS = ["event", "value"].map((label) => ({ label, held: true }));
const NO_ROWS = new Float64Array(0);

/** The index of a series that is watched, but not recorded. */
const UNRECORDED = -1;

/** Sees each row of a series as it is written, even when the record is full. It must not keep the row. */
export type RowWatcher = (time: Ticks, row: ArrayLike<number>) => void;
type SeriesName = Pick<SeriesInfo, "kind" | "path" | "name">;

const keyOf = ({ kind, path, name }: SeriesName) => JSON.stringify([kind, path, name]);

/** The rows of one series that have not been sent yet. */
export class SeriesWriter {
  private buffer = NO_ROWS;
  private used = 0;
  private rowCount = 0;
  private texts: RowChunk["texts"] = [];
  private labelNumbers: Map<string, number> | undefined = undefined;
  private labels: string[] = [];
  /** For a log: hears each value, even when the record is full. */
  listener: ((value: LogValue) => void) | undefined = undefined;

  constructor(
    private readonly recorder: Recorder,
    readonly index: number,
    private readonly stride: number,
    private readonly watcher?: RowWatcher,
  ) {}

  get isRecorded(): boolean {
    return this.index !== UNRECORDED;
  }

  /** For a series of one column. */
  append(time: Ticks, value: number): void {
    this.listener?.(value);
    this.watcher?.(time, [value]);
    if (this.beginRow(time)) this.buffer[this.used++] = value;
  }

  appendDuration(time: Ticks, duration: Ticks): void {
    this.append(time, toSeconds(duration));
  }

  appendRow(time: Ticks, values: ArrayLike<number>): void {
    this.watcher?.(time, values);
    if (!this.beginRow(time)) return;
    for (let column = 0; column < values.length; column++) this.buffer[this.used++] = values[column];
  }

  log(time: Ticks, value: LogValue): void {
    if (typeof value === "number") return this.append(time, value);
    this.listener?.(value);
    this.recorder.spend(time, TEXT_OVERHEAD_BYTES + 2 * String(value).length);
    if (!this.beginRow(time)) return;
    this.buffer[this.used++] = typeof value === "boolean" ? Number(value) : NaN;
    this.texts.push([this.rowCount - 1, value]);
  }

  /** Gives the last row a text. */
  annotate(time: Ticks, text: string): void {
    if (this.used === 0 || !this.recorder.spend(time, TEXT_OVERHEAD_BYTES + 2 * text.length)) return;
    this.texts.push([this.rowCount - 1, text]);
  }

  /** The number by which the next row can refer to a text. Each text is sent once. */
  numberOf(label: string): number {
    const numbers = (this.labelNumbers ??= new Map<string, number>());
    if (!numbers.has(label) && this.isRecorded && !this.recorder.isFull) {
      numbers.set(label, numbers.size);
      this.labels.push(label);
    }
    return numbers.get(label) ?? -1;
  }

  drain(): RowChunk {
    const chunk = { series: this.index, rows: this.buffer.slice(0, this.used), texts: this.texts, labels: this.labels };
    this.used = 0;
    this.texts = [];
    this.labels = [];
    return chunk;
  }

  private beginRow(time: Ticks): boolean {
    if (!this.isRecorded || !this.recorder.spend(time, this.stride * NUMBER_BYTES)) return false;
    if (this.used === 0) this.recorder.unsent.push(this);
    if (this.used === this.buffer.length) {
      const larger = new Float64Array(Math.max(8 * this.stride, 2 * this.used));
      larger.set(this.buffer);
      this.buffer = larger;
    }
    this.buffer[this.used++] = toSeconds(time);
    this.rowCount++;
    return true;
  }
}

/** One row of a schedule. Of the states that it passes through in an instant, it keeps the last. */
export class StateTrack {
  private recorded: ScheduleState = ScheduleState.Idle;
  private latest: ScheduleState = ScheduleState.Idle;
  private since: Ticks = 0;

  constructor(
    private readonly series: SeriesWriter | undefined,
    private readonly watcher: RowWatcher | undefined,
  ) {}

  set(now: Ticks, state: ScheduleState): void {
    this.watcher?.(now, [state]);
    this.commitBefore(now);
    this.latest = state;
    this.since = now;
  }

  commitBefore(time: Ticks): void {
    if (this.since >= time || this.latest === this.recorded) return;
    this.recorded = this.latest;
    this.series?.append(this.since, this.latest);
  }
}

/** Collects what a run records and hands it over in batches, within a budget of memory. */
export class Recorder {
  /** The writers that hold rows. */
  unsent: SeriesWriter[] = [];
  private declared: SeriesInfo[] = [];
  private lines: ConsoleLine[] = [];
  private notices: string[] = [];
  private readonly tracks: StateTrack[] = [];
  private readonly logs = new Map<string, Pick<SeriesWriter, "listener">>();
  private readonly watchers = new Map<string, RowWatcher>();
  /** The logs and the schedules, recorded or not, once anyone may ask for them. */
  private names: SeriesName[] | undefined = undefined;
  private seriesCount = 0;
  private lineCount = 0;
  private bytesLeft: number;

  constructor(
    private readonly clock: Clock,
    private readonly limits: RecordLimits = DEFAULT_RECORD_LIMITS,
    /** Whether to record what only the timeline and the statistics use. */
    readonly wantsDetails = false,
  ) {
    this.bytesLeft = limits.bytes;
  }

  get isFull(): boolean {
    return this.bytesLeft < 0;
  }

  series(info: SeriesInfo, watcher?: RowWatcher): SeriesWriter {
    this.declared.push(info);
    return new SeriesWriter(this, this.seriesCount++, info.columns.length + 1, watcher);
  }

  /** Undefined unless details are recorded, or it is watched. */
  details(info: SeriesInfo, isWanted = true): SeriesWriter | undefined {
    const watcher = this.watcherOf(info);
    if (this.wantsDetails && isWanted) return this.series(info, watcher);
    return watcher && new SeriesWriter(this, UNRECORDED, 0, watcher);
  }

  /** For a schedule or details that are yet to be opened. They are then written, whether they are recorded or not. */
  watch(series: SeriesName, watcher: RowWatcher): void {
    const earlier = this.watcherOf(series);
    this.names ??= [];
    this.watchers.set(keyOf(series), earlier ? (time, row) => (earlier(time, row), watcher(time, row)) : watcher);
  }

  /** A block's logs or schedules that were opened since the first call of `watch` or `listen`. */
  namesOf(kind: "log" | "schedule", path: readonly string[]): string[] {
    return (this.names ?? []).flatMap((series) =>
      keyOf({ ...series, name: undefined }) === keyOf({ kind, path }) ? (series.name ?? []) : [],
    );
  }

  private watcherOf(series: SeriesName): RowWatcher | undefined {
    return this.watchers.size > 0 ? this.watchers.get(keyOf(series)) : undefined;
  }

  log(path: readonly string[], name: string, label = name): SeriesWriter {
    this.names?.push({ kind: "log", path, name });
    const writer = this.series({ kind: "log", path, name, columns: [{ label, held: true }] });
    const key = JSON.stringify([path, name]);
    writer.listener = this.logs.get(key)?.listener;
    this.logs.set(key, writer);
    return writer;
  }

  /** Passes on what is written to a log, which need not exist yet. Returns a function that says whether it does. */
  listen(path: readonly string[], name: string, listener: (value: LogValue) => void): () => boolean {
    const key = JSON.stringify([path, name]);
    const log = this.logs.get(key) ?? { listener: undefined };
    const earlier = log.listener;
    this.names ??= [];
    log.listener = (value) => {
      earlier?.(value);
      listener(value);
    };
    this.logs.set(key, log);
    return () => this.logs.get(key) instanceof SeriesWriter;
  }

  /** Undefined if it is neither recorded nor watched. */
  schedule(
    path: readonly string[],
    name: string,
    details: Pick<SeriesInfo, "origin" | "processor" | "node">,
    isRecorded = true,
  ): StateTrack | undefined {
    const info: SeriesInfo = { kind: "schedule", path, name, columns: [{ label: name, held: true }], ...details };
    const watcher = this.watcherOf(info);
    this.names?.push(info);
    if (!isRecorded && !watcher) return undefined;
    const track = new StateTrack(isRecorded ? this.series(info) : undefined, watcher);
    this.tracks.push(track);
    return track;
  }

  jobs(path: readonly string[], name: string, isRecorded: boolean): SeriesWriter | undefined {
    return this.details({ kind: "jobs", path, name, columns: JOB_COLUMNS }, isRecorded);
  }

  outages(path: readonly string[]): SeriesWriter | undefined {
    const columns = [{ label: "without energy", held: true }];
    return this.details({ kind: "outages", path, columns });
  }

  /** Adds a line to the console, in the name of the block whose code is executing. */
  print(text: string, level: ConsoleLine["level"] = "log"): void {
    const { now, active } = this.clock;
    const { consoleLines } = this.limits;
    if (++this.lineCount === consoleLines + 1) {
      const limit = consoleLines.toLocaleString("en");
      this.notices.push(
        `The console keeps ${limit} lines. Those from t = ${formatTime(toSeconds(now))} on were dropped.`,
      );
    }
    if (this.lineCount > consoleLines || !this.spend(now, TEXT_OVERHEAD_BYTES + 2 * text.length)) return;
    this.lines.push({ time: toSeconds(now), path: active?.path ?? [], text, level });
  }

  /** False once the budget is used up. */
  spend(time: Ticks, bytes: number): boolean {
    if (this.bytesLeft < 0) return false;
    if ((this.bytesLeft -= bytes) >= 0) return true;
    this.notices.push(
      `The record reached its limit of ${Math.round(this.limits.bytes / 2 ** 20)} MB at t = ${formatTime(toSeconds(time))}, and later rows were dropped. ` +
        "Give scopes a longer sample time, log less, or leave tasks out with tt.noSchedule.",
    );
    return false;
  }

  /** What is new, where every instant before `unsettled` is over. */
  drain(unsettled: Ticks): RecordBatch {
    for (const track of this.tracks) track.commitBefore(unsettled);
    const chunks = this.unsent.map((writer) => writer.drain());
    const batch = { declared: this.declared, chunks, console: this.lines, notices: this.notices };
    [this.unsent, this.declared, this.lines, this.notices] = [[], [], [], []];
    return batch;
  }
}
