import type { Clock } from "../devs/clock";
import { type Ticks, toSeconds } from "../devs/time";
import {
  BULKY_SHARE,
  bulkyNotice,
  bytesOfRow,
  bytesOfSeries,
  bytesOfText,
  CONSOLE_LINE_BYTES,
  CONSOLE_SHARE,
  consoleNotice,
  DEFAULT_RECORD_LIMITS,
  fullNotice,
  isOfTasksOrFrames,
  namesNotice,
  type RecordLimits,
  RESERVE_SHARE,
} from "./budget";
import {
  type ConsoleLine,
  type LogValue,
  type RecordBatch,
  type RowChunk,
  ScheduleState,
  type SeriesInfo,
} from "./records";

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
  private textRows: number[] = [];
  private labelNumbers: Map<string, number> | undefined = undefined;
  private labels: string[] = [];
  /** For a log: hears each value, even when the record is full. */
  listener: ((value: LogValue) => void) | undefined = undefined;

  /** False if it is only watched, or once the record has no more room for it. */
  isRecorded: boolean;
  private readonly rowBytes: number;
  private textBytes = 0;

  constructor(
    private readonly recorder: Recorder,
    readonly info: SeriesInfo,
    readonly index: number,
    private readonly watcher?: RowWatcher,
  ) {
    this.isRecorded = index !== UNRECORDED;
    this.rowBytes = bytesOfRow(info);
  }

  /** What it has taken of the budget. */
  get bytes(): number {
    return this.rowCount * this.rowBytes + this.textBytes;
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
    if (!this.affords(time, String(value)) || !this.beginRow(time)) return;
    this.buffer[this.used++] = typeof value === "boolean" ? Number(value) : NaN;
    this.addText(value);
  }

  /** Gives the last row a text. */
  annotate(time: Ticks, text: string): void {
    if (this.used > 0 && this.affords(time, text)) this.addText(text);
  }

  /** The number by which the next row can refer to a text. Each text is sent once. */
  numberOf(label: string): number {
    const numbers = (this.labelNumbers ??= new Map<string, number>());
    let number = numbers.get(label);
    if (number === undefined && this.isRecorded) {
      numbers.set(label, (number = numbers.size));
      this.labels.push(label);
      this.affords(0, label);
    }
    return number ?? -1;
  }

  drain(): RowChunk {
    const { index, texts, textRows, labels } = this;
    const chunk = { series: index, rows: this.buffer.slice(0, this.used), texts, textRows, labels };
    if (!this.isRecorded) this.buffer = NO_ROWS;
    this.used = 0;
    this.texts = [];
    this.textRows = [];
    this.labels = [];
    return chunk;
  }

  private addText(text: string | boolean): void {
    this.texts.push(text);
    this.textRows.push(this.rowCount - 1);
  }

  private affords(time: Ticks, text: string): boolean {
    if (!this.isRecorded) return false;
    this.textBytes += bytesOfText(text);
    this.recorder.spend(time, bytesOfText(text));
    return this.isRecorded;
  }

  /** The row that fills the record is still written, since it may tell of an earlier time. */
  private beginRow(time: Ticks): boolean {
    if (!this.isRecorded) return false;
    this.recorder.spend(time, this.rowBytes);
    if (this.used === 0) this.recorder.unsent.push(this);
    if (this.used === this.buffer.length) {
      const larger = new Float64Array(Math.max(8 * (this.info.columns.length + 1), 2 * this.used));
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
  private cuts: RecordBatch["cuts"] = [];
  private readonly writers: SeriesWriter[] = [];
  private readonly tracks: StateTrack[] = [];
  private readonly logs = new Map<string, Pick<SeriesWriter, "listener">>();
  private readonly watchers = new Map<string, RowWatcher>();
  /** The logs and the schedules, recorded or not, once anyone may ask for them. */
  private names: SeriesName[] | undefined = undefined;
  private linesLeft: number;
  private consoleBytesLeft: number;
  private bytesLeft: number;
  /** When less than this is left, something has to stop. */
  private threshold: number;
  private takesTasksAndFrames = true;

  constructor(
    private readonly clock: Clock,
    private readonly limits: RecordLimits = DEFAULT_RECORD_LIMITS,
    /** Whether to record what only the timeline and the statistics use. */
    readonly wantsDetails = false,
  ) {
    this.linesLeft = limits.consoleLines;
    this.consoleBytesLeft = CONSOLE_SHARE * limits.bytes;
    this.bytesLeft = limits.bytes;
    this.threshold = RESERVE_SHARE * limits.bytes;
  }

  private get isFull(): boolean {
    return this.threshold === -Infinity;
  }

  series(info: SeriesInfo, watcher?: RowWatcher): SeriesWriter {
    const { now } = this.clock;
    this.spend(now, bytesOfSeries(info));
    const writer = new SeriesWriter(this, info, this.writers.length, watcher);
    this.declared.push(info);
    this.writers.push(writer);
    if (this.isFull || (!this.takesTasksAndFrames && isOfTasksOrFrames(info))) this.cut([writer], now);
    return writer;
  }

  /** Undefined unless details are recorded, or it is watched. */
  details(info: SeriesInfo, isWanted = true): SeriesWriter | undefined {
    const watcher = this.watcherOf(info);
    if (this.wantsDetails && isWanted) return this.series(info, watcher);
    return watcher && new SeriesWriter(this, info, UNRECORDED, watcher);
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

  /** Whether a metric or a net waits for this log, which does not exist yet. */
  awaitsLog(path: readonly string[], name: string): boolean {
    return this.logs.has(JSON.stringify([path, name]));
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
    if (this.linesLeft < 0 || this.isFull) return;
    const bytes = CONSOLE_LINE_BYTES + bytesOfText(text);
    if (--this.linesLeft < 0 || (this.consoleBytesLeft -= bytes) < 0) {
      this.linesLeft = -1;
      this.notices.push(consoleNotice(this.limits, toSeconds(now)));
      return;
    }
    this.lines.push({ time: toSeconds(now), path: active?.path ?? [], text, level });
    this.spend(now, bytes);
  }

  noteTooManyNames(what: "logs" | "marks", path: readonly string[]): void {
    this.notices.push(namesNotice(what, path, toSeconds(this.clock.now)));
  }

  spend(time: Ticks, bytes: number): void {
    if ((this.bytesLeft -= bytes) < this.threshold) this.makeDo(Math.max(time, this.clock.now));
  }

  /** First the bulky series stop, and once the reserve is used up too, all. */
  private makeDo(time: Ticks): void {
    const isLast = this.bytesLeft < 0;
    // Nothing else may stop while the schedules write what they have held back.
    this.threshold = -Infinity;
    for (const track of this.tracks) track.commitBefore(time);
    if (!isLast) this.threshold = 0;
    const open = this.writers.filter(({ isRecorded }) => isRecorded);
    const stopped = isLast ? open : this.bulkyAmong(open);
    if (stopped.some(({ info }) => isOfTasksOrFrames(info))) this.takesTasksAndFrames = false;
    this.cut(stopped, time);
    if (isLast) this.notices.push(fullNotice(this.limits, toSeconds(time)));
    else if (stopped.length > 0) this.notices.push(bulkyNotice(this.limits, toSeconds(time), stopped));
  }

  private bulkyAmong(writers: readonly SeriesWriter[]): SeriesWriter[] {
    const together = writers.reduce((sum, { info, bytes }) => sum + (isOfTasksOrFrames(info) ? bytes : 0), 0);
    const most = BULKY_SHARE * this.limits.bytes;
    return writers.filter(({ info, bytes }) => (isOfTasksOrFrames(info) ? together : bytes) > most);
  }

  private cut(writers: readonly SeriesWriter[], time: Ticks): void {
    for (const writer of writers) {
      writer.isRecorded = false;
      this.cuts.push([writer.index, toSeconds(time)]);
    }
  }

  /** What is new, where every instant before `unsettled` is over. */
  drain(unsettled: Ticks): RecordBatch {
    for (const track of this.tracks) track.commitBefore(unsettled);
    const chunks = this.unsent.map((writer) => writer.drain());
    const batch = { declared: this.declared, chunks, console: this.lines, cuts: this.cuts, notices: this.notices };
    [this.unsent, this.declared, this.lines, this.cuts, this.notices] = [[], [], [], [], []];
    return batch;
  }
}
