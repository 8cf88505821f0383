import type { Point } from "./geometry";

interface Canvas {
  fit: () => void;
  /** Where the pointer is, or else the middle of the view. */
  placeForNew: () => Point;
}

/** What commands can ask of the diagram on show, which sets this. */
export const canvas: { current: Canvas | undefined } = { current: undefined };
