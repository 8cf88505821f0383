import { isUpright, MOST_TEXT_LINES, type Point, portNameMargins, portPlace } from "../../shapes/geometry";
import { BatteryLevel, DisplayReadout, KernelReadout, Sparkline, XyTrace } from "./live-faces";
import type { SceneBlock } from "./scene";

/** A closed path, from points that are given as if the block faced right. */
function turnedPath({ facing, width, height }: SceneBlock, pointsOf: (length: number, breadth: number) => number[][]) {
  const [length, breadth] = isUpright(facing) ? [height, width] : [width, height];
  const points = pointsOf(length, breadth).map(([along, across]) => {
    const forward = facing === "right" || facing === "down" ? along : length - along;
    return isUpright(facing) ? `${across} ${forward}` : `${forward} ${across}`;
  });
  return `M${points.join("L")}Z`;
}

/** Inside the block, by its input. Two are drawn a little closer together than their ports, to stay inside a circle. */
function signPlace(block: SceneBlock, index: number): Point {
  const { x, y } = portPlace(block, "inputs", index);
  const closer = (place: number, length: number) =>
    length / 2 + (place - length / 2) * (block.inputs.length === 2 ? 0.8 : 1);
  const inside = (place: number) => (place === 0 ? 13 : place - 13);
  return isUpright(block.facing)
    ? { x: closer(x, block.width), y: inside(y) }
    : { x: inside(x), y: closer(y, block.height) };
}

function Outline({ block }: { block: SceneBlock }) {
  const { face, width, height } = block;
  if (face.kind === "triangle") {
    const d = turnedPath(block, (length, breadth) => [
      [0, 0],
      [length, breadth / 2],
      [0, breadth],
    ]);
    return <path className="shape" d={d} />;
  }
  if (face.kind === "tag") {
    const d = turnedPath(block, (length, breadth) => {
      const [flat, shoulder, tip] = face.isSource ? [0, length - 8, length] : [length, 8, 0];
      return [
        [flat, 0],
        [shoulder, 0],
        [tip, breadth / 2],
        [shoulder, breadth],
        [flat, breadth],
      ];
    });
    return <path className="shape" d={d} />;
  }
  const isRound = face.kind === "port" || (face.kind === "signs" && face.shape === "circle");
  return (
    <rect
      className="shape"
      width={width}
      height={height}
      rx={isRound ? Math.min(width, height) / 2 : face.kind === "bar" ? 2 : 4}
    />
  );
}

function Drawing({ block }: { block: SceneBlock }) {
  const { face, width, height } = block;
  switch (face.kind) {
    case "curve":
      return <path className="line" d={face.path} transform={`translate(${width / 2 - 12} ${height / 2 - 12})`} />;
    case "signs":
      return face.signs.map((sign, index) => (
        <text key={index} {...signPlace(block, index)}>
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
      const margins = isUpright(block.facing) ? [0, 0] : portNameMargins(block);
      const [marginLeft, marginRight] = block.facing === "left" ? margins.toReversed() : margins;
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
