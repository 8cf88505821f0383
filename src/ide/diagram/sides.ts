import { Position } from "@xyflow/react";
import { FACINGS } from "../../model/document";
import { opposite } from "./paths";
import type { SceneBlock } from "./scene";

/** React Flow's name for the side that looks each way, by heading. */
export const SIDES = [Position.Right, Position.Bottom, Position.Left, Position.Top];

export function sideOf({ facing }: SceneBlock, ports: "inputs" | "outputs"): Position {
  const heading = FACINGS.indexOf(facing);
  return SIDES[ports === "outputs" ? heading : opposite(heading)];
}
