import { useReactFlow, ViewportPortal } from "@xyflow/react";
import { useEffect, useEffectEvent, useMemo, useState } from "react";
import type { Box, Point } from "../../shapes/geometry";
import { canJoin, join } from "../document/joining";
import { useDocument } from "../document/store";
import type { Dragged } from "./elements";
import type { Memberships } from "./membership";
import type { Scene, SceneBlock } from "./scene";

const centreOf = ({ x, y, width, height }: Box): Point => ({ x: x + width / 2, y: y + height / 2 });

/** Where the line from the box's centre to the point leaves the box. */
function rimTowards(box: Box, point: Point): Point {
  const centre = centreOf(box);
  const [across, down] = [point.x - centre.x, point.y - centre.y];
  const share = Math.min(1, box.width / 2 / Math.abs(across), box.height / 2 / Math.abs(down));
  return { x: centre.x + share * across, y: centre.y + share * down };
}

function holds({ x, y, width, height }: Box, point: Point): boolean {
  return point.x >= x && point.x <= x + width && point.y >= y - 10 && point.y <= y + height;
}

/** What joins the two blocks, if one is a network that the other can be on. */
function joinerOf(a: SceneBlock, b: SceneBlock, { networks }: Memberships): (() => void) | undefined {
  const [network, member] = networks.has(a.id) ? [networks.get(a.id), b] : [networks.get(b.id), a];
  const { definition } = member.outlined;
  if (!network || !definition || !canJoin({ definition }, network)) return undefined;
  return () => join([...useDocument.getState().address, member.id], network);
}

/** Follows a drag that starts on a block's diamond, and joins it to the block on which that ends. */
function useJoinDrag(scene: Scene, memberships: Memberships): { from: SceneBlock; to: Point } | undefined {
  const { screenToFlowPosition } = useReactFlow();
  const [drag, setDrag] = useState<{ from: SceneBlock; to: Point }>();
  const onPointer = useEffectEvent(({ type, target, clientX, clientY, button }: PointerEvent) => {
    const pointer = () => screenToFlowPosition({ x: clientX, y: clientY }, { snapToGrid: false });
    if (type === "pointerdown") {
      const from = scene.blocks.find(({ id }) => target instanceof HTMLElement && target.dataset.joins === id);
      return setDrag(from && button === 0 ? { from, to: pointer() } : undefined);
    }
    if (!drag) return;
    setDrag(type === "pointermove" ? { ...drag, to: pointer() } : undefined);
    const goal = type === "pointerup" ? scene.blocks.find((block) => holds(block, pointer())) : undefined;
    if (goal) joinerOf(drag.from, goal, memberships)?.();
  });
  useEffect(() => {
    const types = ["pointerdown", "pointermove", "pointerup", "pointercancel"] as const;
    const listener = (event: PointerEvent) => onPointer(event);
    for (const type of types) addEventListener(type, listener, { capture: true });
    return () => types.forEach((type) => removeEventListener(type, listener, { capture: true }));
  }, []);
  return drag;
}

/** Dotted lines between what is selected and its networks or members, and the line that is being drawn to join two. */
export function NetworkLines({
  scene,
  memberships,
  dragged,
}: {
  scene: Scene;
  memberships: Memberships;
  dragged: Dragged;
}) {
  const selected = useDocument(({ selection }) => selection.blocks);
  const drag = useJoinDrag(scene, memberships);
  const blocks = useMemo(() => new Map(scene.blocks.map((block) => [block.id, block])), [scene]);
  const links = memberships.links.filter(({ member, network }) => selected.has(member) || selected.has(network));
  if (links.length === 0 && !drag) return null;
  function boxOf(id: string): Box | undefined {
    const block = blocks.get(id);
    return block && { ...block, ...dragged.get(id) };
  }
  return (
    <ViewportPortal>
      <svg className="network-lines" aria-hidden>
        {links.map(({ member, network }, index) => {
          const [a, b] = [boxOf(member), boxOf(network)];
          if (!a || !b) return null;
          const [from, to] = [rimTowards(a, centreOf(b)), rimTowards(b, centreOf(a))];
          return <line key={index} x1={from.x} y1={from.y} x2={to.x} y2={to.y} />;
        })}
        {drag && <line x1={centreOf(drag.from).x} y1={drag.from.y} x2={drag.to.x} y2={drag.to.y} />}
        {drag &&
          scene.blocks
            .filter((block) => joinerOf(drag.from, block, memberships))
            .map((block) => (
              <rect
                key={block.id}
                className={holds(block, drag.to) ? "aimed" : ""}
                x={block.x - 4}
                y={block.y - 4}
                width={block.width + 8}
                height={block.height + 8}
                rx={7}
              />
            ))}
      </svg>
    </ViewportPortal>
  );
}
