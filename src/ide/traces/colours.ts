import type { RunRecord, Series } from "../../run/record";

const SERIES_COLOURS = 6;

const assigned = new WeakMap<RunRecord, { seen: number; colours: Map<string, number> }>();

function keyOf({ info }: Series, column: number): string {
  // A scope's label names its source, which other scopes beside it may show too.
  return JSON.stringify([
    info.kind,
    info.kind === "signal" ? info.path.slice(0, -1) : info.path,
    info.columns[column].label,
  ]);
}

function assign(record: RunRecord): Map<string, number> {
  const colours = new Map<string, number>();
  for (const kind of ["signal", "schedule", "log"] as const) {
    const columns = record
      .ofKind(kind)
      .filter(({ info }) => info.node === undefined)
      .flatMap((series) => series.info.columns.map(({ held }, column) => ({ held, key: keyOf(series, column) })));
    // Curves get the first colours, since stairs among them are mostly references.
    const keys = new Set(columns.sort((a, b) => Number(a.held) - Number(b.held)).map(({ key }) => key));
    [...keys].forEach((key, index) => colours.set(key, index % SERIES_COLOURS));
  }
  return colours;
}

/** The token of a signal's or a task's colour, which is the same in every view. */
export function colourOf(record: RunRecord, series: Series, column = 0): string {
  let entry = assigned.get(record);
  if (entry?.seen !== record.series.length)
    assigned.set(record, (entry = { seen: record.series.length, colours: assign(record) }));
  return `series-${entry.colours.get(keyOf(series, column)) ?? 0}`;
}
