import type { BlockDefinition } from "../../blocks/define";
import { suggestedParams } from "../../compile/read-params";

/** A block's own icon, or else the curve on its face. */
export function BlockIcon({ definition }: { definition: BlockDefinition }) {
  const face = definition.face(suggestedParams(definition));
  const isKernel = face.kind === "card" && face.family === "kernel";
  const colour = `var(--${isKernel ? "kernel" : definition.network ? "network" : "muted"})`;
  return (
    <svg
      className="lucide"
      viewBox="0 0 24 24"
      fill="none"
      stroke={colour}
      strokeLinecap="round"
      strokeLinejoin="round"
      aria-hidden
    >
      <path d={definition.icon ?? (face.kind === "curve" ? face.path : "M3 5H21V19H3Z")} />
    </svg>
  );
}
