import type * as Plotly from "plotly.js";
import { useRef } from "react";
import { type Series, seriesKey } from "../../run/record";
import { valueAt } from "../../run/statistics";
import { formatNumber } from "../../text/quantities";
import { token } from "../shell/media";
import { colourOf } from "./colours";
import { LineSample } from "./Comparisons";
import { type Curve, curvesOf, labelOf, levelsOf, MOST_LINES, overlayLook, overlaysOn, textTimesOf } from "./curves";
import { useDrawing, useShownTime } from "./hooks";
import { plot, tickFont, usePlotRelease } from "./plotly";
import { drawnLevels } from "./pointing";
import { useRuns } from "./runs";
import { levelTicksOf, ticksOf } from "./scales";
import { chooseBlock } from "./selection";
import type { Frame } from "./tracks";

/** A redraw costs Plotly some 20 ms. */
const REDRAW_MILLISECONDS = 200;
const HEADROOM = 0.12;

/** The header is their legend. */
function lineOf({ x, y, held, marks, colour, width, opacity, dashes }: Curve): Plotly.Data {
  const color = token(colour);
  const dash = (dashes.map((length) => `${length}px`).join(",") || "solid") as Plotly.Dash;
  const size = marks > 0 ? x.map((_, row) => (row < marks ? 5 : 0)) : undefined;
  return {
    type: "scatter",
    x,
    y,
    opacity,
    mode: size ? "lines+markers" : "lines",
    line: { color, width, dash, shape: held ? "hv" : "linear" },
    ...(size && { marker: { color, size, opacity: 1, line: { width: 0 } } }),
  };
}

function textMarksOf(series: Series, frame: Frame): Plotly.Data[] {
  if (series.texts.size === 0) return [];
  const x = textTimesOf(series, frame);
  const marker = { color: token(colourOf(frame.record, series)), size: 8, symbol: "diamond" } as const;
  return [{ type: "scatter", mode: "markers", x, y: x.map(() => 0), marker }];
}

function withHeadroom([low, high]: readonly [number, number]): [number, number] {
  const room = (high - low) * HEADROOM;
  return [low - room, high + room];
}

function layoutOf([low, high]: [number, number], { span, width }: Frame, height: number): Partial<Plotly.Layout> {
  const levels = levelTicksOf([low, high], height);
  const axis = { gridcolor: token("field"), zeroline: false, fixedrange: true, type: "linear" } as const;
  return {
    width,
    height,
    margin: { l: 0, r: 0, t: 0, b: 0 },
    xaxis: { ...axis, range: [...span], tickvals: ticksOf(span, width), showticklabels: false },
    yaxis: {
      ...axis,
      range: withHeadroom([low, high]),
      tickvals: levels,
      ticktext: levels.map((level) => formatNumber(level, 12)),
      ticklabelposition: "inside",
      ticklabeloverflow: "allow",
      tickfont: tickFont(),
    },
  };
}

/** The only part of a plot that follows the cursor. */
function Value({ series, column, isRecorded = true }: { series: Series; column: number; isRecorded?: boolean }) {
  const time = useShownTime();
  const isKnown = time !== undefined && (isRecorded || time <= series.times.at(series.length - 1));
  const value = isKnown ? valueAt(series, column, time) : undefined;
  return (
    <span className="number ellipsis">{typeof value === "number" ? formatNumber(value, 4) : String(value ?? "")}</span>
  );
}

function Legend({ series, frame }: { series: Series; frame: Frame }) {
  const overlays = useRuns((runs) => runs.overlays);
  const { columns } = series.info;
  return (
    <ul className="legend">
      {columns.slice(0, MOST_LINES).map((_, column) => (
        <li key={column} data-column={column}>
          <span className="swatch" style={{ background: `var(--${colourOf(frame.record, series, column)})` }} />
          <span className="ellipsis spacer">{labelOf(series, column)}</span>
          <Value series={series} column={column} />
        </li>
      ))}
      {overlaysOn(series, frame, { overlays }).map(({ series, column, label }, index) => (
        <li key={`file ${index}`} title={label}>
          <LineSample look={overlayLook(index)} />
          <span className="ellipsis spacer">{label}</span>
          <Value series={series} column={column} isRecorded={false} />
        </li>
      ))}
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
      const curves = curvesOf(series, frame, reached, useRuns.getState());
      const levels = levelsOf(curves, series.texts.size > 0);
      drawnLevels.set(series, withHeadroom(levels));
      return {
        data: [...curves.map(lineOf), ...textMarksOf(series, frame)],
        layout: layoutOf(levels, frame, height - 1),
      };
    });
  }
  useDrawing(draw, frame, height, REDRAW_MILLISECONDS);
  usePlotRelease(host);

  return (
    <>
      <div className="track-header plot-header" draggable onClick={() => chooseBlock(series.info.path)}>
        <h2 title={name}>
          <button className="ellipsis">{name}</button>
        </h2>
        <Legend series={series} frame={frame} />
      </div>
      <div className="track-body" ref={host} role="img" aria-label={`Plot of ${name}`} />
    </>
  );
}
