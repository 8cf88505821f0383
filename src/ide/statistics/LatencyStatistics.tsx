import { type RunRecord, seriesKey } from "../../run/record";
import type { Latency } from "../../run/why/latencies";
import { formatMeasured } from "../../text/quantities";
import { colourOf } from "../traces/colours";
import { keyOf } from "../traces/tracks";
import { chooseRow } from "../traces/view";
import { askWhy } from "../why/ask";
import { NameCell } from "./cells";
import { Histogram } from "./Histogram";
import { TitleRow } from "./TitleRow";

const TITLES = ["End-to-end latency", "Stamps", "Least", "Mean", "Most", "Jitter"];

function LongestAge({ latency: { log, ages } }: { latency: Latency }) {
  if (ages.count === 0) return formatMeasured();
  return (
    <button
      className="link"
      title="Why did it take so long?"
      onClick={() => askWhy({ series: log, time: log.times.at(ages.ownerOfMost) })}
    >
      {formatMeasured(ages.most)}
    </button>
  );
}

export function LatencyRows({
  record,
  latencies,
  chosen,
}: {
  record: RunRecord;
  latencies: Latency[];
  chosen?: Latency;
}) {
  return (
    <table aria-label="Latencies">
      <thead>
        <TitleRow titles={TITLES} />
      </thead>
      <tbody>
        {latencies.map((latency) => {
          const { log, ages } = latency;
          return (
            <tr key={log.index} className={latency === chosen ? "chosen" : ""} onClick={() => chooseRow(keyOf(log))}>
              <NameCell series={log} colour={colourOf(record, log)} isChosen={latency === chosen} />
              <td>{ages.count.toLocaleString("en")}</td>
              <td>{formatMeasured(ages.least)}</td>
              <td>{formatMeasured(ages.mean)}</td>
              <td>
                <LongestAge latency={latency} />
              </td>
              <td>{formatMeasured(ages.spread)}</td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}

export function LatencyHistogram({ record, latency }: { record: RunRecord; latency: Latency }) {
  const { log, ages } = latency;
  return (
    <section className="histograms" aria-label={`Ages of ${seriesKey(log.info)}`}>
      <div>
        <figure className="whole">
          <figcaption>
            <strong>{seriesKey(log.info)}</strong>
            <p className="muted">
              Time from tt.stamp to tt.reached, at most <LongestAge latency={latency} />.
            </p>
          </figcaption>
          {ages.count > 0 && (
            <Histogram sample={ages} label="Histogram of the latencies" colour={colourOf(record, log)} />
          )}
        </figure>
      </div>
    </section>
  );
}
