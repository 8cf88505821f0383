import type { PointerEvent } from "react";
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

/** The handlers of an element that stands for an output's wires. */
export function hovering(source: SceneEnd, carriesEvents: boolean) {
  return {
    onPointerMove: ({ buttons, clientX: x, clientY: y }: PointerEvent) =>
      useHover.setState({ hover: buttons === 0 ? { source, carriesEvents, pointer: { x, y } } : undefined }),
    onPointerLeave: () => useHover.setState({ hover: undefined }),
  };
}
