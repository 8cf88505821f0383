import { Handle, type Node, type NodeProps } from "@xyflow/react";
import { CircleAlert, TriangleAlert } from "lucide-react";
import { memo } from "react";
import { isError, type Problem } from "../../model/problem";
import { isUpright, portPlace, showsPortNames } from "../../shapes/geometry";
import { useBlockMarks } from "../debugger/diagram-marks";
import { BlockFace } from "./BlockFace";
import { hovering } from "./hover";
import type { Chip } from "./membership";
import type { SceneBlock } from "./scene";
import { sideOf } from "./sides";

export type BlockNodeType = Node<
  { block: SceneBlock; problems: readonly Problem[]; chips: readonly Chip[]; canJoin: boolean },
  "block"
>;

function Ports({ block, side }: { block: SceneBlock; side: "inputs" | "outputs" }) {
  const isInput = side === "inputs";
  const showsNames = showsPortNames(block.face);
  return block[side].map((port, index) => {
    const { name, isMissing, isWired } = port;
    // A port's target covers the start of its wire, which may be most of a short one.
    const explanation = !isInput && isWired ? hovering({ block, port }, port.kind === "event") : { title: name };
    return (
      <Handle
        key={name}
        id={name}
        type={isInput ? "target" : "source"}
        position={sideOf(block, side)}
        className={`port ${isWired ? "wired" : ""} ${isMissing ? "missing" : ""}`}
        style={
          isUpright(block.facing) ? { left: portPlace(block, side, index).x } : { top: portPlace(block, side, index).y }
        }
        isConnectable={!isMissing}
        {...explanation}
      >
        {showsNames && <span className="port-name">{name}</span>}
      </Handle>
    );
  });
}

export const BlockNode = memo(function BlockNode({
  data: { block, problems, chips, canJoin },
}: NodeProps<BlockNodeType>) {
  const { count } = block.outlined.params;
  const marks = useBlockMarks(block.id);
  const hasError = problems.some(isError);
  return (
    <div
      className={`block face-${block.face.kind} facing-${block.facing} ${isUpright(block.facing) ? "upright" : ""} ${marks} ${hasError ? "faulty" : ""} ${chips.length > 0 ? "has-chips" : ""}`}
    >
      <BlockFace block={block} />
      <Ports block={block} side="inputs" />
      <Ports block={block} side="outputs" />
      {chips.length > 0 && (
        <span className="chips" title={chips.map(({ text }) => text).join("\n")}>
          {chips.map(({ text, isMissing }, index) => (
            <span key={index} className={`ellipsis ${isMissing ? "error" : ""}`}>
              {text}
            </span>
          ))}
        </span>
      )}
      {canJoin && (
        <span
          className="join-handle nodrag nopan"
          data-joins={block.id}
          title={
            block.face.kind === "network"
              ? "Drag to a block, to put it on this network"
              : "Drag to a network, to join it"
          }
        />
      )}
      <span className="block-name ellipsis">
        {block.id}
        {typeof count === "number" && ` × ${count}`}
      </span>
      {problems.length > 0 && (
        <span
          className={`badge ${hasError ? "error" : "warning"}`}
          title={problems.map(({ cause }) => cause).join("\n")}
        >
          {hasError ? <CircleAlert /> : <TriangleAlert />}
        </span>
      )}
    </div>
  );
});
