import { useEffect, useId, useMemo, useRef } from "react";
import { counted } from "../../text/wording";
import type { Excerpt } from "./edges";
import { bestFor, fitted, layoutsOf, scaleToFit, type Shape, shapeOf, type Size } from "./layout";
import { valueText } from "./wording";

/** Below this the names cannot be read, so the drawing scrolls instead. */
const LEAST_SCALE = 0.75;

interface Props {
  excerpt: Excerpt;
  room: Size;
  mostScale: number;
  /** The values that changed at this time stand out. */
  time: number | undefined;
  chosen: number | undefined;
  onChoose: (id: number) => void;
}

/** The dependency graph. The table of objects says the same for a keyboard and a screen reader. */
export function NetGraph({ excerpt, room: { width, height }, mostScale, time, chosen, onChoose }: Props) {
  const arrow = useId();
  const frame = useRef<HTMLDivElement>(null);
  const shape = JSON.stringify(shapeOf(excerpt));
  const layouts = useMemo(() => layoutsOf(JSON.parse(shape) as Shape), [shape]);
  const layout = bestFor(layouts, { width, height });
  const scale = Math.max(LEAST_SCALE, Math.min(mostScale, scaleToFit(layout, { width, height })));

  const centre = layout.boxes.get(chosen ?? excerpt.objects[0].id);
  const [left, top] = centre ? [centre.x * scale - width / 2, centre.y * scale - height / 2] : [0, 0];
  useEffect(() => void frame.current?.scrollTo({ left, top }), [left, top]);

  return (
    <div ref={frame} className="net-graph" role="group" aria-label="Dependency graph" tabIndex={0}>
      <svg
        role="img"
        aria-label={`${counted(excerpt.objects.length, "object")} and ${counted(excerpt.edges.length, "edge")}`}
        width={Math.floor(layout.width * scale)}
        height={Math.floor(layout.height * scale)}
        viewBox={`0 0 ${layout.width} ${layout.height}`}
      >
        <marker
          id={arrow}
          markerUnits="userSpaceOnUse"
          markerWidth={7}
          markerHeight={6}
          refX={7}
          refY={3}
          orient="auto"
        >
          <path d="M0 0L7 3L0 6Z" />
        </marker>
        {excerpt.edges.map(({ from, to, kind }, index) => (
          <path
            key={index}
            className={`edge ${kind}${from === chosen || to === chosen ? " chosen" : ""}`}
            d={layout.paths[index]}
            markerEnd={`url(#${arrow})`}
          />
        ))}
        {excerpt.objects.map((object) => {
          const { id, name, kind, changedAt } = object;
          const box = layout.boxes.get(id);
          if (!box) return null;
          return (
            <g
              key={id}
              className={`object net-${kind}${id === chosen ? " chosen" : ""}`}
              transform={`translate(${box.x} ${box.y})`}
              onClick={() => onChoose(id)}
            >
              <title>{`${name} (${kind}): ${valueText(object)}`}</title>
              <rect x={-box.width / 2} y={-box.height / 2} width={box.width} height={box.height} />
              <text y={-3}>{fitted(name, box.width)}</text>
              <text y={11} className={changedAt === time ? "value changed" : "value"}>
                {fitted(valueText(object, 4), box.width)}
              </text>
            </g>
          );
        })}
      </svg>
    </div>
  );
}

export function Legend() {
  return (
    <ul className="net-legend" aria-label="Legend">
      {["signal", "variable", "formula", "process"].map((kind) => (
        <li key={kind}>
          <svg aria-hidden className={`object net-${kind}`} width={16} height={12}>
            <rect x={1} y={1} width={14} height={10} />
          </svg>
          {kind}
        </li>
      ))}
      {Object.entries({ reads: "is read by", read: "was read by", sets: "has set" }).map(([kind, words]) => (
        <li key={kind}>
          <svg aria-hidden width={16} height={12}>
            <path className={`edge ${kind}`} d="M0 6H16" />
          </svg>
          {words}
        </li>
      ))}
    </ul>
  );
}
