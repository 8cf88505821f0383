import { ageLabel } from "../../sim/ports/causes";
import type { RunRecord, Series, SeriesInfo } from "../record";
import { Sample } from "../sample";

/** The ages at which the stamps of one name have reached one kernel. Their owners are the log's rows. */
export interface Latency {
  log: Series;
  ages: Sample;
}

export function isLatencyLog({ kind, name = "", columns }: SeriesInfo): boolean {
  return kind === "log" && columns[0].label === ageLabel(name);
}

const samples = new WeakMap<Series, Sample>();

/** All of a run's, up to date. */
export function latenciesOf(record: RunRecord): Latency[] {
  return record.series
    .filter(({ info }) => isLatencyLog(info))
    .map((log) => {
      const ages = samples.get(log) ?? new Sample();
      samples.set(log, ages);
      for (let row = ages.count; row < log.length; row++) ages.add(row, log.columns[0].at(row));
      return { log, ages };
    });
}
