/**
 * Gives the watts that reach a receiver, from the watts sent. Nodes count from 1, places are in metres, the time is in
 * seconds, and headings are in radians, as `position` blocks give them.
 */
export type PathLoss = (
  watts: number,
  sender: number,
  x1: number,
  y1: number,
  receiver: number,
  x2: number,
  y2: number,
  time: number,
  heading1: number,
  heading2: number,
) => number;
