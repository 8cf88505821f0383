import { ViewportPortal } from "@xyflow/react";
import { useMemo } from "react";
import { boxAround } from "../../shapes/geometry";
import { guidesAmong } from "./alignment";
import type { Dragged } from "./elements";
import type { Scene } from "./scene";

/** Lines that show when the dragged blocks are in line with another. It is mounted only during a drag. */
export function Guides({ scene: { blocks }, dragged }: { scene: Scene; dragged: Dragged }) {
  const guidesFor = useMemo(() => guidesAmong(blocks), [blocks]);
  const byId = useMemo(() => new Map(blocks.map((block) => [block.id, block])), [blocks]);
  const moving = boxAround([...dragged].map(([id, corner]) => ({ width: 0, height: 0, ...byId.get(id), ...corner })));
  return (
    <ViewportPortal>
      <svg className="guides" aria-hidden>
        {guidesFor(moving, (id) => !dragged.has(id)).map(({ from, to }, index) => (
          <line key={index} x1={from.x} y1={from.y} x2={to.x} y2={to.y} />
        ))}
      </svg>
    </ViewportPortal>
  );
}
