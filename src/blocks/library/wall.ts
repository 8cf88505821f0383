import { defineBlock } from "../define";
import { curve } from "../faces";
import { rows } from "../params";

export default defineBlock({
  type: "wall",
  title: "Wall",
  category: "World",
  keywords: ["boundary", "room", "polygon", "line"],
  help: "A wall without thickness, through some points. It stops bodies and rays, but not radio or sound.",
  params: {
    points: rows({
      label: "Points",
      unit: "m",
      help: "Repeat the first at the end to close a room.",
      wanted: "pairs [x, y], such as [[0, 1], [5, 1]]",
      fits: (row) => row.length === 2,
      suggested: [
        [-2, 1],
        [2, 1],
      ],
    }),
  },
  ports: () => ({ inputs: [], outputs: [] }),
  face: () => curve("M2 6H22V18H2ZM2 12H22M8 6V12M16 6V12M12 12V18"),
  check: ({ points }) =>
    points.length < 2 ? { param: "points", cause: "A wall needs two points or more.", cure: "Add one." } : undefined,
  scenery: ({ points }) => ({
    segments: points.slice(1).map(([x2, y2], index) => ({ x1: points[index][0], y1: points[index][1], x2, y2 })),
  }),
});
