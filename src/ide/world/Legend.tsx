import { type ReactNode, useMemo } from "react";
import type { Replay } from "../../run/world/replay";
import { useRun } from "../run/store";
import { type Layer, layersOf } from "./layers";
import { toggleLayer, useWorld } from "./store";

/** Each is drawn as in the picture, in a box of 16 px. */
const SWATCHES: Record<Layer["look"], ReactNode> = {
  nodes: <circle cx={8} cy={8} r={5.5} fill="var(--panel)" />,
  dead: <path d="M4 4L12 12M12 4L4 12" strokeWidth={2.25} />,
  robots: <path d="M11 5A5 5 0 1 0 11 11L14.5 8Z" fill="currentColor" strokeWidth={1} />,
  obstacles: <circle cx={8} cy={8} r={5.5} fill="var(--border)" strokeWidth={1} />,
  trails: <path d="M1 11C6 11 7 5 15 5" strokeWidth={2} opacity={0.6} />,
  reach: <circle cx={8} cy={8} r={6.5} strokeWidth={1} strokeDasharray="1.5 3" />,
  packet: <circle cx={8} cy={8} r={3} fill="currentColor" />,
  lost: <circle cx={8} cy={8} r={3.5} />,
  broadcast: <circle cx={8} cy={8} r={5} strokeWidth={1.25} opacity={0.7} />,
  ping: <path d="M4 4A6 6 0 0 1 4 12M8 1.5A10 10 0 0 1 8 14.5" opacity={0.7} />,
  rays: <path d="M2 8L13 2M2 8H15M2 8L13 14" strokeWidth={1} />,
  ghost: (
    <circle cx={8} cy={8} r={6} strokeWidth={1.25} strokeDasharray="2.5 2.9" fill="currentColor" fillOpacity={0.14} />
  ),
  target: <path d="M8 3A5 5 0 1 0 8 13A5 5 0 1 0 8 3M8 7.2A.8 .8 0 1 0 8 8.8A.8 .8 0 1 0 8 7.2" />,
  path: <path d="M1 11L6 6L15 9" strokeDasharray="3 3" />,
  link: <path d="M1 8H11M10 5.5L14.5 8L10 10.5Z" fill="currentColor" />,
  label: <rect x={1} y={4} width={14} height={8} rx={4} stroke="none" fill="currentColor" opacity={0.25} />,
  age: (
    <path d="M8 2.5A5.5 5.5 0 1 0 8 13.5A5.5 5.5 0 1 0 8 2.5M8 5V8L10 9.5" stroke="var(--warning)" strokeWidth={1.25} />
  ),
};

/** Says what each sign means, and switches it on and off. */
export function Legend({ replay }: { replay: Replay }) {
  const hidden = useWorld((world) => world.hidden);
  // As text, so that a growing record draws it again only if there is a new layer.
  const listed = useRun(() => JSON.stringify(layersOf(replay)));
  const layers = useMemo(() => JSON.parse(listed) as Layer[], [listed]);
  return (
    <div className="legend" role="group" aria-label="Layers">
      {layers.map(({ key, title, look, colour }) => (
        <button
          key={key}
          role="switch"
          aria-checked={!hidden.has(key)}
          title={`${hidden.has(key) ? "Show" : "Hide"}: ${title}`}
          onClick={() => toggleLayer(key)}
        >
          <svg aria-hidden viewBox="0 0 16 16" style={{ color: `var(--${colour})` }}>
            {SWATCHES[look]}
          </svg>
          <span className="ellipsis">{title}</span>
        </button>
      ))}
    </div>
  );
}
