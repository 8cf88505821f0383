import { useEffect, useRef } from "react";
import type { Sample } from "../../run/sample";
import { formatDuration } from "../../text/quantities";
import { HistogramExport } from "../export/HistogramExport";
import { token, useIsDark } from "../shell/media";
import { useSize } from "../traces/hooks";
import { type Figure, plot, tickFont, usePlotRelease } from "../traces/plotly";
import { ticksOf } from "../traces/scales";

const BINS = 25;
const TICK_PIXELS = 70;
const LABEL_HEIGHT = 16;
const MARGIN = { l: 36, r: 20, t: 16, b: 20 };

interface Props {
  sample: Sample;
  label: string;
  colour: string;
  /** Drawn as a dashed line. */
  bound?: number;
}

/** Whole numbers up to the tallest bar. A low histogram leaves some out, so that their labels do not touch. */
function countTicks(most: number, height: number): number[] {
  const ticks = ticksOf([0, most], height, 40).filter(Number.isInteger);
  const stride = Math.ceil((LABEL_HEIGHT * (ticks.length - 1)) / Math.max(height - MARGIN.t - MARGIN.b, 1)) || 1;
  return ticks.filter((_, index) => index % stride === 0);
}

function figureOf({ sample, colour, bound }: Props, width: number, height: number): Figure {
  const { from, binWidth, counts } = sample.histogram(BINS);
  const hasBound = bound !== undefined && bound < Infinity;
  const [low, high] = [from, hasBound ? Math.max(bound, sample.most) : sample.most];
  const room = (high - low) / 12 || high / 2 || 0.001;
  const range = [low - room, high + room] as const;
  const ticks = ticksOf(range, width, TICK_PIXELS).filter((time) => time >= 0);
  const axis = { fixedrange: true, zeroline: false, tickfont: tickFont(), gridcolor: token("field") };
  const line = { color: token("text"), width: 1, dash: "dash" } as const;
  return {
    data: [
      {
        type: "bar",
        x: counts.map((_, bin) => from + bin * binWidth),
        y: counts,
        width: Math.max(0.85 * binWidth, (range[1] - range[0]) / (binWidth > 0 ? 150 : BINS)),
        marker: { color: token(colour) },
      },
    ],
    layout: {
      width,
      height,
      margin: MARGIN,
      xaxis: {
        ...axis,
        range: [...range],
        tickvals: ticks,
        ticktext: ticks.map((time) => formatDuration(time)),
        tickangle: 0,
        showgrid: false,
      },
      yaxis: { ...axis, tickvals: countTicks(Math.max(...counts, 1), height) },
      shapes: hasBound ? [{ type: "line", x0: bound, x1: bound, y0: 0, y1: 1, yref: "paper", line }] : [],
      annotations: hasBound
        ? [{ text: "bound", x: bound, y: 1, yref: "paper", yanchor: "bottom", showarrow: false, font: tickFont() }]
        : [],
    },
  };
}

/** How often a duration had each value. */
export function Histogram({ sample, label, colour, bound }: Props) {
  const box = useRef<HTMLDivElement>(null);
  const host = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(box);
  const isDark = useIsDark();
  const { count } = sample;
  useEffect(() => {
    if (width > 0 && height > 0) plot(host, () => figureOf({ sample, label, colour, bound }, width, height));
  }, [sample, count, label, colour, bound, width, height, isDark]);
  usePlotRelease(host);
  return (
    <div className="histogram" ref={box}>
      <div ref={host} role="img" aria-label={label} />
      <HistogramExport sample={sample} bins={BINS} label={label} colour={colour} bound={bound} />
    </div>
  );
}
