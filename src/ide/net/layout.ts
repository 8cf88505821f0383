import { graphlib, layout } from "@dagrejs/dagre";
import type { Excerpt } from "./edges";

interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

/** All that a layout depends on: each object's id and width, and each edge's ends. Values change far more often. */
export interface Shape {
  boxes: [id: number, width: number][];
  links: [from: number, to: number][];
}

export interface Layout extends Size {
  /** By id. The point is the middle. */
  boxes: Map<number, Point & Size>;
  /** SVG paths, in the order of the links. */
  paths: string[];
}

const BOX_HEIGHT = 34;
const LETTER_WIDTH = 6.6;
const PADDING = 6;
const MARGIN = 8;
const MOST_LINKS_TWICE = 50;
const [LEAST_LETTERS, MOST_LETTERS] = [8, 18];

export function shapeOf({ objects, edges }: Excerpt): Shape {
  const letters = (name: string) => Math.min(Math.max(name.length, LEAST_LETTERS), MOST_LETTERS);
  return {
    boxes: objects.map(({ id, name }) => [id, Math.ceil(letters(name) * LETTER_WIDTH) + 2 * PADDING]),
    links: edges.map(({ from, to }) => [from, to]),
  };
}

/** Cuts a text to a box. Its end stays, since that is what tells `client 17` from `client 18`. */
export function fitted(text: string, width: number): string {
  const letters = Math.floor((width - 2 * PADDING) / LETTER_WIDTH);
  if (text.length <= letters) return text;
  const head = Math.floor(letters / 2);
  return `${text.slice(0, head)}…${text.slice(head + 1 - letters)}`;
}

/** From the first point to the last, rounding the corners between. */
function pathThrough(points: readonly Point[]): string {
  const text = ({ x, y }: Point) => `${x.toFixed(1)} ${y.toFixed(1)}`;
  return points
    .map((point, index) => {
      if (index === 0 || index === points.length - 1) return `${index === 0 ? "M" : "L"}${text(point)}`;
      const next = points[index + 1];
      return `Q${text(point)} ${text({ x: (point.x + next.x) / 2, y: (point.y + next.y) / 2 })}`;
    })
    .join("");
}

function inDirection({ boxes, links }: Shape, rankdir: "TB" | "LR"): Layout {
  const spacing = { rankdir, ranksep: 26, nodesep: 10, edgesep: 8 };
  const graph = new graphlib.Graph({ multigraph: true }).setGraph(spacing);
  const placed = new Map(boxes.map(([id, width]) => [id, { width, height: BOX_HEIGHT, x: 0, y: 0 }]));
  for (const [id, box] of placed) graph.setNode(String(id), box);
  const routes = links.map(([from, to], index) => {
    const route = { points: [] as Point[] };
    if (from !== to) graph.setEdge(String(from), String(to), route, String(index));
    return route;
  });
  layout(graph);
  // The size that dagre gives leaves out edges that go round the outside.
  const points = routes.flatMap((route) => route.points);
  const corners = [...placed.values()].flatMap(({ x, y, width, height }) =>
    [-0.5, 0.5].map((side) => ({ x: x + side * width, y: y + side * height })),
  );
  const [xs, ys] = (["x", "y"] as const).map((axis) => [...points, ...corners].map((point) => point[axis]));
  const [left, top] = [Math.min(...xs) - MARGIN, Math.min(...ys) - MARGIN];
  for (const point of [...points, ...placed.values()]) [point.x, point.y] = [point.x - left, point.y - top];
  const paths = links.map(([from, to], index) => {
    const box = from === to && placed.get(from);
    // A formula that reads itself gets a loop on its corner.
    if (box) return `M${box.x + box.width / 2} ${box.y - 8}a7 7 0 1 0 -9 -9`;
    return pathThrough(routes[index].points);
  });
  return { width: Math.max(...xs) + MARGIN - left, height: Math.max(...ys) + MARGIN - top, boxes: placed, paths };
}

export function scaleToFit(drawing: Size, room: Size): number {
  return Math.min(room.width / drawing.width, room.height / drawing.height);
}

/** In layers: downwards, and also to the right if that is quickly found. */
export function layoutsOf(shape: Shape): Layout[] {
  const down = inDirection(shape, "TB");
  return shape.links.length > MOST_LINKS_TWICE ? [down] : [down, inDirection(shape, "LR")];
}

/** The first, unless it is too large for the room and another fits better. */
export function bestFor(layouts: readonly Layout[], room: Size): Layout {
  const fit = (drawing: Size) => Math.min(1, scaleToFit(drawing, room));
  return layouts.reduce((best, other) => (fit(other) > fit(best) ? other : best));
}
