import type { Progress } from "./protocol";
import { type LogValue, type RunRecord, SCHEDULE_STATES, type Series, seriesKey } from "./record";

export type Row = [time: number, ...values: LogValue[]];

/** The rows of a series as the results give them: a schedule's states by name. */
export function* rowsOf(series: Series): Generator<Row> {
  const isSchedule = series.info.kind === "schedule";
  for (let row = 0; row < series.length; row++) {
    const time = series.times.at(row);
    if (isSchedule) yield [time, SCHEDULE_STATES[series.columns[0].at(row)]];
    else yield [time, ...series.columns.map((_, column) => series.cell(row, column))];
  }
}

/** The series of one kind by key. Ids may hold slashes, so two can have one key; the later is then numbered. */
export function byKey(record: RunRecord, kind: Series["info"]["kind"]): Map<string, Series> {
  const table = new Map<string, Series>();
  for (const series of record.ofKind(kind)) {
    let key = seriesKey(series.info);
    for (let copy = 2; table.has(key); copy++) key = `${seriesKey(series.info)} (${copy})`;
    table.set(key, series);
  }
  return table;
}

function* listText(rows: Iterable<unknown>): Generator<string> {
  let separator = "";
  yield "[";
  for (const row of rows) {
    yield separator + JSON.stringify(row);
    separator = ",";
  }
  yield "]";
}

/** The results as one JSON object, in small pieces, since the whole can be longer than a string may be. */
export function* resultsJson(progress: Progress, record: RunRecord, messages?: readonly object[]): Generator<string> {
  yield `{"endTime":${progress.time},"transitions":${progress.transitions},"wallSeconds":${progress.wallSeconds}`;
  if (progress.stopReason)
    yield `,"stopReason":${JSON.stringify(progress.stopReason.text)},"stoppedBy":${JSON.stringify(progress.stopReason.path.join("/"))}`;
  if (progress.metrics)
    yield `,"metrics":${JSON.stringify(Object.fromEntries(progress.metrics.map(({ name, ...found }) => [name, found])))}`;
  for (const [field, kind] of [
    ["signals", "signal"],
    ["logs", "log"],
    ["schedule", "schedule"],
  ] as const) {
    let separator = "";
    yield `,"${field}":{`;
    for (const [key, series] of byKey(record, kind)) {
      yield `${separator}${JSON.stringify(key)}:`;
      yield* listText(rowsOf(series));
      separator = ",";
    }
    yield "}";
  }
  yield ',"console":';
  yield* listText(record.console.map(({ time, path, text }) => [time, path.join("/"), text]));
  if (messages) {
    yield ',"messages":';
    yield* listText(messages);
  }
  if (record.notices.length > 0) yield `,"notices":${JSON.stringify(record.notices)}`;
  yield "}\n";
}
