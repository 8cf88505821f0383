import { type KeyboardEvent, type MouseEvent, useId, useLayoutEffect, useMemo, useRef, useState } from "react";
import { figureOf, LIGHT } from "../../export/svg";
import { useSize } from "../../traces/hooks";
import { type Chart, type Drawing, type Target, targetsAt } from "./drawing";

const [WIDEST, LOWEST, HIGHEST] = [960, 180, 360];
const STEPS: Record<string, number | undefined> = {
  ArrowRight: 1,
  ArrowDown: 1,
  ArrowLeft: -1,
  ArrowUp: -1,
  PageDown: 20,
  PageUp: -20,
  End: Infinity,
  Home: -Infinity,
};
const TOKENS = new Map([...LIGHT].map(([name, colour]) => [colour, name]));

/** The figure in the colours of the theme. Users' text in it has been escaped, its quotation marks too. */
function elementOf({ width, height, content }: Drawing): Element {
  const themed = figureOf(width, height, content).svg.replace(/"(#\w{6})"/g, (whole, colour: string) =>
    TOKENS.has(colour) ? `"var(--${TOKENS.get(colour)})"` : whole,
  );
  return new DOMParser().parseFromString(themed, "image/svg+xml").documentElement;
}

function Ring({ target: { x, y, reach = [4, 4] } }: { target: Target }) {
  const [across, up] = reach.map((half) => half + 3);
  return <div className="result-ring" style={{ left: x - across, top: y - up, width: 2 * across, height: 2 * up }} />;
}

/** New rows bring new targets, so the one in hand is known by this. */
const idOf = ({ row, combination }: Target) => row?.index ?? combination.key;

/** What the controls, the legend and the caption take of the room, besides the plot. */
const AROUND_THE_PLOT = 180;

interface Props {
  chart: Chart;
  room: number;
  onPick: (targets: Target[]) => void;
}

export function ChartView({ chart, room, onPick }: Props) {
  const box = useRef<HTMLElement>(null);
  const host = useRef<HTMLDivElement>(null);
  const captionId = useId();
  const width = Math.min(Math.floor(useSize(box).width), WIDEST);
  const height = Math.max(LOWEST, Math.min(0.45 * width, HIGHEST, room - AROUND_THE_PLOT));
  const drawing = useMemo(() => (width > 0 ? chart.draw({ width, height }) : undefined), [chart, width, height]);
  useLayoutEffect(() => drawing && host.current?.replaceChildren(elementOf(drawing)), [drawing]);

  const [activeId, setActiveId] = useState<string | number>();
  const targets = drawing?.targets ?? [];
  const index = activeId === undefined ? -1 : targets.findIndex((target) => idOf(target) === activeId);
  const active = index < 0 ? undefined : targets[index];
  const activate = (target?: Target) => setActiveId(target && idOf(target));

  function under({ clientX, clientY, currentTarget }: MouseEvent): Target[] {
    const { left, top } = currentTarget.getBoundingClientRect();
    return targetsAt(targets, clientX - left, clientY - top);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const step = STEPS[event.key];
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (step !== undefined) activate(targets[Math.min(Math.max(index + step, 0), targets.length - 1)]);
    else if (active && (event.key === "Enter" || event.key === " ")) onPick([active]);
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  return (
    <figure className="result-figure" ref={box}>
      <div
        className="result-plot"
        role="application"
        aria-roledescription="chart"
        aria-label={`${chart.title}. The arrow keys go from mark to mark, and Enter opens one.`}
        aria-describedby={captionId}
        tabIndex={0}
        style={{ cursor: active && "pointer" }}
        onPointerMove={(event) => activate(under(event).at(0))}
        onPointerLeave={() => activate()}
        onClick={(event) => onPick(under(event))}
        onKeyDown={onKeyDown}
      >
        <div ref={host} aria-hidden />
        {active && <Ring target={active} />}
      </div>
      <p className="result-reading" aria-live="polite">
        {active?.describe() ?? (
          <span className="muted">Point at a mark for its figures, and click it for its runs.</span>
        )}
      </p>
      <figcaption className="result-caption" id={captionId}>
        <span className="muted">{chart.caption}</span> <span className="warning">{chart.notes.join(" ")}</span>
      </figcaption>
    </figure>
  );
}
