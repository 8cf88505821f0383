import { formatNumber } from "../../text/quantities";
import { colourOf } from "./colours";
import { labelOf, MOST_LINES } from "./curves";
import { nodeFigures, signalFigures, taskFigures } from "./range-figures";
import { reachedOf, useRuns } from "./runs";
import { type Frame, HEADER_WIDTH, seriesOf, type Track } from "./tracks";
import { type Span, useView } from "./view";

/** The figures stand beside the range where they have this much room. */
const ROOM_PIXELS = 300;

function Figure({ name, value, isBad = false }: { name: string; value: string | number; isBad?: boolean }) {
  return (
    <span className={isBad ? "error" : ""}>
      <span className="muted">{name}</span> {value.toLocaleString("en")}{" "}
    </span>
  );
}

const percent = (share: number) => `${formatNumber(Number((100 * share).toFixed(2)), 3)}%`;

function Figures({ track, frame: { record }, range }: { track: Track; frame: Frame; range: Span }) {
  const all = seriesOf(track);
  if (track.kind === "plot") {
    return track.series.columns.slice(0, MOST_LINES).map((_, column) => {
      const figures = signalFigures(track.series, column, range);
      return (
        figures && (
          <p key={column} title={labelOf(track.series, column)}>
            <span className="swatch" style={{ background: `var(--${colourOf(record, track.series, column)})` }} />
            {Object.entries(figures).map(([name, value]) => (
              <Figure key={name} name={name} value={formatNumber(value, 4)} />
            ))}
          </p>
        )
      );
    });
  }
  if (track.kind === "node" || track.kind === "network") {
    const { load, sent, lost } = nodeFigures(track.frames, all, range);
    return (
      <p>
        <Figure name="load" value={percent(load)} />
        <Figure name="sent" value={sent} />
        <Figure name="lost" value={lost} isBad={lost > 0} />
      </p>
    );
  }
  const { load, jobs, misses } = taskFigures(record, all, range);
  const cores = track.kind === "kernel" ? (all[0].info.processor?.cores ?? 1) : 1;
  return (
    <p>
      <Figure name="load" value={percent(load / cores)} />
      <Figure name="jobs" value={jobs} />
      <Figure name="misses" value={misses} isBad={misses > 0} />
    </p>
  );
}

/** A track's statistics for the measured range, as far as its record goes. */
export function RangeFigures({ track, frame }: { track: Track; frame: Frame }) {
  const range = useView((view) => view.range);
  const end = useRuns((runs) => range && Math.min(range[1], reachedOf(runs), seriesOf(track)[0].cutAt));
  if (!range || end === undefined || end <= range[0]) return null;
  const { span, width } = frame;
  const [left, right] = range.map((time) => Math.min(Math.max((time - span[0]) / (span[1] - span[0]), 0), 1) * width);
  const place =
    width - right >= ROOM_PIXELS
      ? { left: HEADER_WIDTH + right }
      : { right: width - (left >= ROOM_PIXELS ? left : right) };
  return (
    <div className="range-figures" style={place}>
      <Figures track={track} frame={frame} range={[range[0], end]} />
    </div>
  );
}
