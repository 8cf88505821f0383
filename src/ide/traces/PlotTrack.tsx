import type * as Plotly from "plotly.js";
import { useRef } from "react";
import { type Series, seriesKey } from "../../run/record";
import { valueAt } from "../../run/statistics";
import { thin } from "../../run/thinning";
import { formatNumber } from "../../text/quantities";
import { token } from "../shell/media";
import { colourOf } from "./colours";
import { useDrawing, useShownTime } from "./hooks";
import { plot, tickFont, usePlotRelease } from "./plotly";
import { rangeOf, ticksOf } from "./scales";
import type { Frame } from "./tracks";

/** A redraw costs Plotly some 20 ms. */
const REDRAW_MILLISECONDS = 200;
const MOST_LINES = 24;
const LEVEL_PIXELS = 36;
const HEADROOM = 0.12;
/** A log's rows are marked while they are at least this many pixels apart on average. */
const MARK_PIXELS = 8;

type Line = Plotly.Data & { y: number[] };

/** The header is their legend. */
function linesOf(series: Series, { record, span, width }: Frame, reached: number): Line[] {
  return series.info.columns.slice(0, MOST_LINES).map(({ held }, column) => {
    const { x, y } = thin(series, column, ...span, width);
    const hasMarks = series.info.kind === "log" && x.length * MARK_PIXELS < width;
    const sizes = x.map(() => 5);
    if (held && x.length > 0 && x[x.length - 1] < reached) {
      x.push(reached);
      y.push(y[y.length - 1]);
      sizes.push(0);
    }
    const color = token(colourOf(record, series, column));
    return {
      type: "scatter",
      x,
      y,
      mode: hasMarks ? "lines+markers" : "lines",
      line: { color, width: 1.5, shape: held ? "hv" : "linear" },
      ...(hasMarks && { marker: { color, size: sizes, opacity: 1, line: { width: 0 } } }),
    };
  });
}

/** A text has no height, so each is a mark on the zero line. The header shows it. */
function textMarksOf(series: Series, { record, span, width }: Frame): Line[] {
  if (series.texts.size === 0) return [];
  const points = thin(series, 0, ...span, width);
  const x = points.x.filter((_, row) => Number.isNaN(points.y[row]));
  const marker = { color: token(colourOf(record, series)), size: 8, symbol: "diamond" } as const;
  return [{ type: "scatter", mode: "markers", x, y: x.map(() => 0), marker }];
}

function layoutOf(values: number[], { span, width }: Frame, height: number): Partial<Plotly.Layout> {
  const [low, high] = rangeOf(values);
  const room = (high - low) * HEADROOM;
  const levels = ticksOf([low, high], height, LEVEL_PIXELS);
  const axis = { gridcolor: token("field"), zeroline: false, fixedrange: true, type: "linear" } as const;
  return {
    width,
    height,
    margin: { l: 0, r: 0, t: 0, b: 0 },
    xaxis: { ...axis, range: [...span], tickvals: ticksOf(span, width), showticklabels: false },
    yaxis: {
      ...axis,
      range: [low - room, high + room],
      tickvals: levels,
      ticktext: levels.map((level) => formatNumber(level, 12)),
      ticklabelposition: "inside",
      ticklabeloverflow: "allow",
      tickfont: tickFont(),
    },
  };
}

function Legend({ series, frame }: { series: Series; frame: Frame }) {
  const time = useShownTime();
  const { columns, kind } = series.info;
  return (
    <ul className="legend">
      {columns.slice(0, MOST_LINES).map(({ label }, column) => {
        const value = time === undefined ? undefined : valueAt(series, column, time);
        return (
          <li key={column}>
            <span className="swatch" style={{ background: `var(--${colourOf(frame.record, series, column)})` }} />
            <span className="ellipsis spacer">{kind === "log" ? "value" : label}</span>
            <span className="number ellipsis">
              {typeof value === "number" ? formatNumber(value, 4) : String(value ?? "")}
            </span>
          </li>
        );
      })}
      {columns.length > MOST_LINES && (
        <li className="muted">{columns.length - MOST_LINES} more are recorded, not drawn</li>
      )}
    </ul>
  );
}

/** A scope or a log. */
export function PlotTrack({ series, frame, height }: { series: Series; frame: Frame; height: number }) {
  const host = useRef<HTMLDivElement>(null);
  const name = seriesKey(series.info);

  function draw(reached: number): void {
    plot(host, () => {
      const data = [...linesOf(series, frame, reached), ...textMarksOf(series, frame)];
      return {
        data,
        layout: layoutOf(
          data.flatMap(({ y }) => y),
          frame,
          height - 1,
        ),
      };
    });
  }
  useDrawing(draw, frame, height, REDRAW_MILLISECONDS);
  usePlotRelease(host);

  return (
    <>
      <div className="track-header plot-header">
        <h2 className="ellipsis" title={name}>
          {name}
        </h2>
        <Legend series={series} frame={frame} />
      </div>
      <div className="track-body" ref={host} role="img" aria-label={`Plot of ${name}`} />
    </>
  );
}
