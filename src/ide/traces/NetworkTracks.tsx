import { type PointerEvent, useRef } from "react";
import type { FrameTable } from "../../run/frames/frame-table";
import { transmissionNear } from "../../run/frames/lookup";
import type { Series } from "../../run/record";
import { loadOf, totalLoadOf } from "../../run/statistics";
import { canvasStrip } from "./canvas";
import { drawTraffic } from "./draw-rows";
import { useDrawing, useFrameAtCursor } from "./hooks";
import { CLICK_PIXELS, ChosenSpan, GroupHeader, Load, onClickOfPress, REDRAW_MILLISECONDS, State } from "./row-parts";
import { chooseBlock } from "./selection";
import { type Frame, keyOf, ROW_HEIGHT, type Track } from "./tracks";
import { chooseRow, chooseTransmission, useView } from "./view";

const LOAD_TITLE = "Share of the time spent sending, over the whole run";

interface BarsProps {
  frames: FrameTable;
  /** One node, or all together. */
  nodes: readonly Series[];
  frame: Frame;
  label: string;
  onPointerDown?: (event: PointerEvent) => void;
}

function FrameBars({ frames, nodes, frame, label, onPointerDown }: BarsProps) {
  const canvas = useRef<HTMLCanvasElement>(null);
  function draw(reached: number): void {
    const strip = canvasStrip(canvas.current, frame, ROW_HEIGHT, reached);
    if (strip) drawTraffic(strip, frames, nodes, onPointerDown !== undefined);
  }
  useDrawing(draw, frame, ROW_HEIGHT, REDRAW_MILLISECONDS);
  return <canvas className="track-body" ref={canvas} role="img" aria-label={label} onPointerDown={onPointerDown} />;
}

/** Outlines the message that the details tell of, from its sending to its last transmission's end. */
function ChosenFrame({ frames, series, frame }: { frames: FrameTable; series: Series; frame: Frame }) {
  const { transmission, now } = useFrameAtCursor(frames, series);
  if (!transmission) return null;
  const { stop } = frames.transmissionsOf(transmission.message.number).at(-1) ?? transmission;
  return <ChosenSpan frame={frame} from={transmission.message.time} to={Number.isNaN(stop) ? now : stop} />;
}

export function NodeName({ frames, node }: { frames: FrameTable; node: number }) {
  const members = frames.network.members[node - 1];
  return (
    <span className="ellipsis spacer" title={members}>
      <span className="muted number">{node}</span> {members || <span className="muted">empty</span>}
    </span>
  );
}

export function NodeTrack({
  track: { key, series, frames },
  frame,
}: {
  track: Track & { kind: "node" };
  frame: Frame;
}) {
  const { node = 0, path } = series.info;
  const isChosen = useView(({ chosenRow }) => chosenRow === key);
  function onPress(press: PointerEvent): void {
    const pixel = (frame.span[1] - frame.span[0]) / frame.width;
    const index = transmissionNear(
      frames,
      node,
      frame.span[0] + press.nativeEvent.offsetX * pixel,
      CLICK_PIXELS * pixel,
    );
    if (index === undefined) return;
    onClickOfPress(press, () => {
      chooseTransmission(keyOf(series), index);
      chooseBlock(path);
    });
  }
  function choose(): void {
    chooseRow(key);
    chooseBlock(path);
  }
  return (
    <>
      <button className={`track-header task-header ${isChosen ? "chosen" : ""}`} onClick={choose}>
        <span className="swatch" style={{ background: "var(--network)" }} />
        <NodeName frames={frames} node={node} />
        <State schedule={series} />
        <Load title={LOAD_TITLE} of={(now) => loadOf(series, now)} />
      </button>
      <FrameBars
        frames={frames}
        nodes={[series]}
        frame={frame}
        label={`Frames of node ${node} on ${path.join("/")}`}
        onPointerDown={onPress}
      />
      {isChosen && <ChosenFrame frames={frames} series={series} frame={frame} />}
    </>
  );
}

/** The heading of a network's nodes. Folded, it shows their load together, and their losses. */
export function NetworkTrack({
  track: { key, nodes, frames, isFolded },
  frame,
}: {
  track: Track & { kind: "network" };
  frame: Frame;
}) {
  const name = frames.series.info.path.join("/");
  return (
    <>
      <GroupHeader groupKey={key} path={frames.series.info.path} isFolded={isFolded}>
        <span className="muted">{frames.network.protocol}</span>
        <Load title={`${LOAD_TITLE}, of all nodes together`} of={(now) => totalLoadOf(nodes, now)} />
      </GroupHeader>
      {isFolded && <FrameBars frames={frames} nodes={nodes} frame={frame} label={`Load of ${name}`} />}
    </>
  );
}
