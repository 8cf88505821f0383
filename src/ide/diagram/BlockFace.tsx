import { MOST_TEXT_LINES, portNameMargins, portOffset } from "./geometry";
import { BatteryLevel, DisplayReadout, KernelReadout, Sparkline, XyTrace } from "./live-faces";
import type { SceneBlock } from "./scene";

function Outline({ block: { face, width, height } }: { block: SceneBlock }) {
  if (face.kind === "triangle") return <path className="shape" d={`M0 0L${width} ${height / 2}L0 ${height}Z`} />;
  if (face.kind === "tag") {
    const [flat, shoulder, tip] = face.isSource ? [0, width - 8, width] : [width, 8, 0];
    return <path className="shape" d={`M${flat} 0H${shoulder}L${tip} ${height / 2}L${shoulder} ${height}H${flat}Z`} />;
  }
  const isRound = face.kind === "port" || (face.kind === "signs" && face.shape === "circle");
  return (
    <rect className="shape" width={width} height={height} rx={isRound ? height / 2 : face.kind === "bar" ? 2 : 4} />
  );
}

function Drawing({ block }: { block: SceneBlock }) {
  const { face, width, height } = block;
  switch (face.kind) {
    case "curve":
      return <path className="line" d={face.path} transform={`translate(${width / 2 - 12} ${height / 2 - 12})`} />;
    case "signs":
      return face.signs.map((sign, index, { length }) => (
        // Drawn a little closer together than their ports, to stay inside a circle.
        <text
          key={index}
          x={13}
          y={height / 2 + (portOffset(index, length, height) - height / 2) * (length === 2 ? 0.8 : 1)}
        >
          {sign}
        </text>
      ));
    case "scope":
      return <Sparkline path={block.path} width={width} height={height} />;
    case "xy":
      return (
        <XyTrace
          path={block.path}
          width={width}
          height={height}
          equalScales={block.outlined.params.equalScales === true}
        />
      );
    case "battery":
      return <BatteryLevel path={block.path} full={face.full} />;
    case "subsystem":
      return <rect className="line thin" x={3} y={3} width={width - 6} height={height - 6} rx={2} />;
    case "card":
    case "network":
      return (
        <path
          className={`stripe ${face.kind === "card" ? face.family : "network"}`}
          d={`M0 4q0 -4 4 -4H${width - 4}q4 0 4 4z`}
        />
      );
    default:
      return null;
  }
}

function Lettering({ block }: { block: SceneBlock }) {
  const { face, path, outlined } = block;
  switch (face.kind) {
    case "display":
      return <DisplayReadout path={path} />;
    case "tag":
      return <span className="tag ellipsis">{face.text}</span>;
    case "named": {
      const [marginLeft, marginRight] = portNameMargins(block);
      const lines = face.text.split("\n");
      const shown = lines.length > MOST_TEXT_LINES ? [...lines.slice(0, MOST_TEXT_LINES - 1), "⋮"] : lines;
      return (
        <span className="lines" style={{ marginLeft, marginRight }}>
          {shown.map((line, index) => (
            <span key={index} className="ellipsis">
              {line}
            </span>
          ))}
        </span>
      );
    }
    case "text":
    case "triangle":
      return face.text;
    case "fraction":
      return (
        <span className="fraction">
          <span className="ellipsis">{face.over}</span>
          <span className="ellipsis">{face.under}</span>
        </span>
      );
    case "card":
      return (
        <span className="card">
          {face.family === "kernel" ? <KernelReadout path={path} /> : <strong>{outlined.definition?.title}</strong>}
          <span className="file ellipsis">{face.file}</span>
        </span>
      );
    case "network":
      return (
        <span className="card">
          <strong>{face.title}</strong>
          {face.details.map((line) => (
            <span key={line} className="muted ellipsis">
              {line}
            </span>
          ))}
        </span>
      );
    default:
      return null;
  }
}

/** Shows what a block does. */
export function BlockFace({ block }: { block: SceneBlock }) {
  return (
    <>
      <svg className="face" width={block.width} height={block.height} aria-hidden>
        <Outline block={block} />
        <Drawing block={block} />
      </svg>
      <span className="lettering">
        <Lettering block={block} />
      </span>
    </>
  );
}
