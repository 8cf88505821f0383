import { extentOf } from "../../run/protocol";
import { type Series, seriesKey } from "../../run/record";
import { formatMeasured } from "../../text/quantities";
import { useRun } from "../run/store";
import { showTab } from "../shell/workspace";
import { keyOf } from "../traces/tracks";
import { showMoment, type Span } from "../traces/view";

/** The row's own click chooses it. The button is there for the keyboard. */
export function NameCell({
  series,
  colour,
  isChosen,
  remark,
}: {
  series: Series;
  colour: string;
  isChosen: boolean;
  remark?: string;
}) {
  const key = seriesKey(series.info);
  const name = series.info.name === undefined ? key : `/${series.info.name}`;
  const whole = remark ? `${key} ${remark}` : key;
  return (
    <th scope="row">
      <button aria-pressed={isChosen} aria-label={whole} title={whole}>
        <span className="swatch" style={{ background: `var(--${colour})` }} />
        <span className="series-name">
          <span className="ellipsis">{key.slice(0, key.length - name.length)}</span>
          <span className="ellipsis">{name}</span> {remark && <span className="ellipsis muted">{remark}</span>}
        </span>
      </button>
    </th>
  );
}

/** A largest value, as a link to its moment on the timeline. */
export function Maximum({ seconds, row, cursor, span }: { seconds: number; row: Series; cursor: number; span: Span }) {
  function follow(): void {
    const { progress } = useRun.getState();
    showMoment({ row: keyOf(row), path: row.info.path, cursor, span }, progress ? extentOf(progress) : 0);
    showTab("bottom", "timeline");
  }
  return (
    <button className="link" title="Show it on the timeline" onClick={follow}>
      {formatMeasured(seconds)}
    </button>
  );
}
