import type { Frame } from "./tracks";

export type Box = readonly [left: number, top: number, width: number, height: number];

/** What rows are drawn with, on the screen and in a figure alike. Colours are the names of tokens. */
export interface Pen {
  fill(box: Box, colour: string, look?: { opacity?: number; isHatched?: boolean }): void;
  /** An SVG path. */
  stroke(path: string, colour: string, width: number, dashes?: number[]): void;
  write(text: string, left: number, middle: number): void;
}

/** The part of a row that time runs along. */
export interface Strip extends Frame {
  pen: Pen;
  height: number;
  /** The time that the run has reached. */
  reached: number;
  /** From a time to a pixel, no further outside the strip than a mark is wide. */
  across: (time: number) => number;
}

const OVERHANG = 8;

export function stripOf(pen: Pen, frame: Frame, height: number, reached: number): Strip {
  const { span, width } = frame;
  const across = (time: number) =>
    Math.min(Math.max(((time - span[0]) / (span[1] - span[0])) * width, -OVERHANG), width + OVERHANG);
  return { ...frame, pen, height, reached, across };
}
