import type { ConsoleLine, LogValue, RecordBatch, SeriesInfo } from "../sim/ports/records";
import { countWhile } from "../sim/ports/search";
import { Column } from "./column";
import { Texts } from "./texts";

export { JobEvent, SCHEDULE_STATES, ScheduleState, seriesKey } from "../sim/ports/records";
export type { ConsoleLine, LogValue, SeriesInfo };

/** The index of the last line that was printed at or before a time, or −1. */
export function lineAt(lines: readonly ConsoleLine[], time: number): number {
  return countWhile(lines, (line) => line.time <= time) - 1;
}

/** One recorded table, in columns. */
export class Series {
  readonly times = new Column();
  readonly columns: Column[];
  readonly texts = new Texts();
  /** From this time on the record had no room for it, so nothing is known. */
  cutAt = Infinity;
  /** The texts that its rows refer to by number. */
  readonly labels: string[] = [];

  constructor(
    readonly info: SeriesInfo,
    /** Its place in the record. */ readonly index: number,
    /** For a task's schedule: those of its kernel. */
    readonly outages?: Series,
  ) {
    this.columns = info.columns.map(() => new Column());
  }

  get length(): number {
    return this.times.length;
  }

  cell(row: number, column: number): LogValue {
    return this.texts.get(row) ?? this.columns[column].at(row);
  }

  append(rows: Float64Array): void {
    const stride = this.columns.length + 1;
    this.times.pushEvery(rows, 0, stride);
    this.columns.forEach((column, place) => column.pushEvery(rows, place + 1, stride));
  }
}

/** All that a run has recorded, put together from the worker's batches. */
export class RunRecord {
  readonly series: Series[] = [];
  readonly console: ConsoleLine[] = [];
  readonly notices: string[] = [];
  private readonly byBlock = new Map<string, Series[]>();

  add({ declared, chunks, console: lines, cuts, notices }: RecordBatch): void {
    for (const info of declared) {
      const series = new Series(info, this.series.length, this.series[info.processor?.outages ?? -1]);
      const key = JSON.stringify([info.kind, info.path]);
      this.series.push(series);
      if (!this.byBlock.get(key)?.push(series)) this.byBlock.set(key, [series]);
    }
    for (const { series, rows, texts, textRows, labels } of chunks) {
      this.series[series].append(rows);
      for (const label of labels) this.series[series].labels.push(label);
      texts.forEach((text, place) => this.series[series].texts.add(textRows[place], text));
    }
    for (const [series, time] of cuts) this.series[series].cutAt = time;
    for (const line of lines) this.console.push(line);
    for (const notice of notices) this.notices.push(notice);
  }

  ofKind(kind: SeriesInfo["kind"]): Series[] {
    return this.series.filter(({ info }) => info.kind === kind);
  }

  /** Those of one block. */
  ofBlock(kind: SeriesInfo["kind"], path: readonly string[]): Series[] {
    return [...(this.byBlock.get(JSON.stringify([kind, path])) ?? [])];
  }

  /** All of a kind, gathered by block. */
  groupsOfKind(kind: SeriesInfo["kind"]): Series[][] {
    return [...this.byBlock.values()].filter(([first]) => first.info.kind === kind).map((group) => [...group]);
  }

  /** All its block's series of its kind. */
  siblingsOf(series: Series): Series[] {
    return this.ofBlock(series.info.kind, series.info.path);
  }
}
