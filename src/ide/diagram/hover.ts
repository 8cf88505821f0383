import { create } from "zustand";
import type { Point } from "../../shapes/geometry";
import type { SceneEnd } from "./scene";

interface Hover {
  /** The output whose wires are lit. */
  source: SceneEnd;
  carriesEvents: boolean;
  /** In the window. */
  pointer: Point;
}

export const useHover = create<{ hover?: Hover }>(() => ({}));

export function setHover(hover?: Hover): void {
  useHover.setState({ hover });
}
