import { GRID, type Point } from "../../shapes/geometry";

// Paths of right angles, as lists of their ends and corners.

/** East, south, west or north, as 0 to 3: a facing's place in `FACINGS`. */
export type Heading = number;
export const [EAST, SOUTH, WEST, NORTH] = [0, 1, 2, 3];

/** A wire's two ports, and the way that it runs at each. */
export interface Ends {
  from: Point;
  to: Point;
  leaves: Heading;
  enters: Heading;
}

/** How far a wire runs straight from a port. */
const STUB = 2 * GRID;
/** How far a wire that turns back keeps from its ports' line, to clear the blocks. */
const DETOUR = 6 * GRID;

export const opposite = (heading: Heading): Heading => (heading + 2) % 4;
const isLevel = (heading: Heading) => heading % 2 === 0;

export function ahead({ x, y }: Point, heading: Heading, distance: number): Point {
  return { x: x + [1, 0, -1, 0][heading] * distance, y: y + [0, 1, 0, -1][heading] * distance };
}

export function headingBetween(a: Point, b: Point): Heading {
  return a.y === b.y ? (b.x >= a.x ? EAST : WEST) : b.y > a.y ? SOUTH : NORTH;
}

export function distanceBetween(a: Point, b: Point): number {
  return Math.abs(b.x - a.x) + Math.abs(b.y - a.y);
}

/** Without the points that are no corners. */
function simplified(points: readonly Point[]): Point[] {
  const kept: Point[] = [];
  for (const point of points) {
    const isInLine = (axis: keyof Point) => kept.slice(-2).every((before) => before[axis] === point[axis]);
    while (kept.length > 1 && (isInLine("x") || isInLine("y"))) kept.pop();
    if (kept.length === 0 || distanceBetween(kept[kept.length - 1], point) > 0) kept.push(point);
  }
  return kept;
}

/** Whether it leaves and enters its blocks from outside. */
function fits(points: readonly Point[], { leaves, enters }: Ends): boolean {
  const last = points.length - 1;
  return (
    last > 0 &&
    headingBetween(points[0], points[1]) === leaves &&
    headingBetween(points[last - 1], points[last]) === enters
  );
}

/** Heeds no blocks, and has the fewest corners. */
export function plainPath(ends: Ends): Point[] {
  const { from, to, leaves, enters } = ends;
  const stub = distanceBetween(from, to) > 2 * STUB ? STUB : GRID;
  const [a, b] = [ahead(from, leaves, stub), ahead(to, enters, -stub)];
  const lanes = (axis: keyof Point) => [b[axis], a[axis], Math.max(a[axis], b[axis]) + DETOUR];
  const candidates = [
    ...lanes("x").map((x) => [from, a, { x, y: a.y }, { x, y: b.y }, b, to]),
    // The lane below comes first, so that feedback passes underneath.
    ...lanes("y")
      .reverse()
      .map((y) => [from, a, { x: a.x, y }, { x: b.x, y }, b, to]),
  ];
  const fitting = candidates.map(simplified).filter((points) => fits(points, ends));
  return fitting.sort((one, other) => one.length - other.length)[0] ?? candidates[0];
}

/**
 * The path through a user's corners. The outer ones slide to stay in line with their ports. Undefined while a block
 * stands beyond them, where its wire would have to leave backwards.
 */
export function pathThrough(via: readonly Point[], ends: Ends): Point[] | undefined {
  const { from, to, leaves, enters } = ends;
  const corners = via.map((corner) => ({ ...corner }));
  const slide = (corner: Point, inner: Point | undefined, port: Point, heading: Heading) => {
    const [along, across] = isLevel(heading) ? (["x", "y"] as const) : (["y", "x"] as const);
    if (corner[along] === inner?.[along]) corner[across] = port[across];
  };
  slide(corners[0], via.at(1), from, leaves);
  slide(corners[corners.length - 1], via.at(-2), to, enters);

  // A file's corners need not be in line with each other, so each gets an elbow before it.
  const points = [from];
  for (const next of [...corners, to]) {
    const last = points[points.length - 1];
    const goesLevelFirst = next === to ? !isLevel(enters) : isLevel(leaves);
    points.push(goesLevelFirst ? { x: next.x, y: last.y } : { x: last.x, y: next.y }, next);
  }
  const path = simplified(points);
  return fits(path, ends) ? path : undefined;
}

/** The place of the segment's first point. */
export function nearestSegment(points: readonly Point[], { x, y }: Point): number {
  const outside = (value: number, a: number, b: number) => Math.max(0, Math.min(a, b) - value, value - Math.max(a, b));
  const gaps = points.slice(1).map((b, at) => outside(x, points[at].x, b.x) + outside(y, points[at].y, b.y));
  return gaps.indexOf(Math.min(...gaps));
}

/** Moves a segment sideways until it is in line with `goal`. Undefined if that takes it behind a port. */
export function withSegmentAt(points: readonly Point[], segment: number, goal: Point): Point[] | undefined {
  const last = points.length - 1;
  const [from, to] = [points[0], points[last]];
  const ends = { from, to, leaves: headingBetween(from, points[1]), enters: headingBetween(points[last - 1], to) };
  const [a, b] = [points[segment], points[segment + 1]];
  const heading = headingBetween(a, b);
  // At a port, a stub stays behind.
  const stub = distanceBetween(a, b) > 2 * STUB ? STUB : GRID;
  const [start, end] = [a === from ? ahead(a, heading, stub) : a, b === to ? ahead(b, heading, -stub) : b];
  const moved = [start, end].map(({ x, y }) => (isLevel(heading) ? { x, y: goal.y } : { x: goal.x, y }));
  const path = simplified([...points.slice(0, segment + 1), start, ...moved, end, ...points.slice(segment + 1)]);
  return fits(path, ends) ? path : undefined;
}
