import { isSamePath } from "../../model/paths";
import { formatNumber } from "../../text/quantities";
import { useMoment } from "../diagram/live-faces";
import { xyFigure } from "../export/charts";
import { ExportMenu } from "../export/ExportMenu";
import { tableOf } from "../export/track-table";
import { colourOf } from "../traces/colours";
import { ticksOf } from "../traces/scales";
import { keyOf } from "../traces/tracks";
import { xyCurve } from "../traces/xy-curve";

const [LEFT, TOP, WIDTH, HEIGHT] = [44, 8, 216, 200];
const TICK_GAP = 54;

/** An XY plot's curve with its axes, and a dot at the time cursor. */
export function XySection({ path, equalScales }: { path: readonly string[]; equalScales: boolean }) {
  const { record, time } = useMoment();
  const series = record?.ofKind("signal").find(({ info }) => isSamePath(info.path, path));
  if (!record || !series?.length) return null;
  const curve = xyCurve(series, { width: WIDTH, height: HEIGHT, equalScales });
  const [across, up] = curve.ranges.map(([low, high]) =>
    ticksOf([low, high], WIDTH, TICK_GAP).map((value) => ({
      text: formatNumber(value),
      share: (value - low) / (high - low),
    })),
  );
  const [xLabel, yLabel] = series.info.columns.map(({ label }) => label);
  const now = curve.pointAt(time);
  return (
    <section className="xy-section">
      <h3 className="heading ellipsis">
        {yLabel} against {xLabel}
      </h3>
      <ExportMenu
        name={path.join("/")}
        label="Download the XY plot"
        figure={() => xyFigure(series, colourOf(record, series, 1), equalScales)}
        table={() => tableOf({ key: keyOf(series), kind: "plot", series })}
      />
      <svg
        className="xy-plot"
        viewBox={`${-LEFT} ${-TOP} ${LEFT + WIDTH + 12} ${TOP + HEIGHT + 20}`}
        role="img"
        aria-label={`${yLabel} against ${xLabel}`}
      >
        {across.map(({ text, share }) => (
          <g key={share} transform={`translate(${share * WIDTH} 0)`}>
            <path className="grid" d={`M0 0V${HEIGHT}`} />
            <text y={HEIGHT + 12} textAnchor="middle">
              {text}
            </text>
          </g>
        ))}
        {up.map(({ text, share }) => (
          <g key={share} transform={`translate(0 ${(1 - share) * HEIGHT})`}>
            <path className="grid" d={`M0 0H${WIDTH}`} />
            <text x={-4} textAnchor="end">
              {text}
            </text>
          </g>
        ))}
        <path d={curve.path} stroke={`var(--${colourOf(record, series, 1)})`} />
        {now && <circle cx={now[0]} cy={now[1]} r={4} />}
      </svg>
    </section>
  );
}
