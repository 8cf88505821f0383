import { type Box, boxAround, GRID, type Point } from "../../shapes/geometry";

type Axis = keyof Point;
type Placed = Box & { id: string };

export interface Guide {
  from: Point;
  to: Point;
}

/** Its middle, then its two edges. */
function marksOf(box: Box, axis: Axis): string[] {
  const length = axis === "x" ? box.width : box.height;
  return [0.5, 0, 1].map((share) => `${axis} ${share} ${box[axis] + share * length}`);
}

/** Indexes the blocks, and returns what finds the guides of a moving box: to the nearest block in line, on each axis. */
export function guidesAmong(blocks: readonly Placed[]): (moving: Box, isResting: (id: string) => boolean) => Guide[] {
  const byMark = new Map<string, Placed[]>();
  for (const block of blocks) {
    for (const mark of [...marksOf(block, "x"), ...marksOf(block, "y")])
      if (!byMark.get(mark)?.push(block)) byMark.set(mark, [block]);
  }
  return (moving, isResting) =>
    (["x", "y"] as const).flatMap((axis) => {
      const gap = ({ x, y }: Box) => Math.abs(x - moving.x) + Math.abs(y - moving.y);
      const matches = marksOf(moving, axis).flatMap((mark, place) =>
        (byMark.get(mark) ?? []).filter(({ id }) => isResting(id)).map((block) => ({ block, place })),
      );
      const nearest = matches.sort((a, b) => gap(a.block) - gap(b.block)).at(0);
      if (!nearest) return [];
      const share = [0.5, 0, 1][nearest.place];
      const [x, y] = [moving.x + share * moving.width, moving.y + share * moving.height];
      const both = boxAround([moving, nearest.block]);
      return axis === "x"
        ? { from: { x, y: both.y - GRID }, to: { x, y: both.y + both.height + GRID } }
        : { from: { x: both.x - GRID, y }, to: { x: both.x + both.width + GRID, y } };
    });
}
