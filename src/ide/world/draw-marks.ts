import type { PlacedMark } from "../../run/world/marks";
import { noseOf } from "./draw-things";
import { colourOfMark, keyOfMark } from "./layers";
import { along, NODE_PIXELS, type Pen, pixelsOf, towards } from "./pen";

// Marks from users' code. Labels and ages are drawn with the names.

function drawLink(pen: Pen, { nodes }: PlacedMark, colour: string): void {
  const [from, to] = nodes.map((node) => pen.placeOf(node));
  if (!from || !to || Math.hypot(to.x - from.x, to.y - from.y) < from.radius + to.radius + 12) return;
  const tip = along(to, from, to.radius + 3);
  const back = Math.atan2(to.y - from.y, from.x - to.x);
  pen.line([along(from, to, from.radius + 2), along(tip, from, 6)], { stroke: colour, width: 2 });
  pen.line([towards(tip, back - 0.42, 10), tip, towards(tip, back + 0.42, 10)], { fill: colour });
}

function drawMark(pen: Pen, placed: PlacedMark): void {
  const { replay, camera } = pen.stage;
  const { mark, owner } = placed;
  const colour = colourOfMark(replay.layout, placed);
  switch (mark.kind) {
    case "link":
      return drawLink(pen, placed, colour);
    case "path":
      return pen.line(
        mark.points.map(([x, y]) => pen.screen({ x, y })),
        { stroke: colour, width: 1.5, dash: [6, 4] },
      );
    case "target": {
      const at = pen.screen(mark);
      pen.circle(at, 6, { stroke: colour, width: 1.5 });
      return pen.circle(at, 2, { fill: colour });
    }
    case "ghost": {
      const at = pen.screen(mark);
      const given = mark.radius === undefined ? owner && pixelsOf(owner, camera) : mark.radius * camera.scale;
      // A little larger than what it stands for, so that a perfect estimate can be seen too.
      const radius = Math.max(given ?? 0, NODE_PIXELS) + 4;
      pen.circle(at, radius, { fill: colour, alpha: 0.14 });
      pen.circle(at, radius, { stroke: colour, width: 1.25, dash: [3, 3] });
      if (mark.heading !== undefined) pen.line(noseOf(at, radius, mark.heading), { stroke: colour, width: 1.25 });
      return;
    }
    case "label":
    case "age":
      return;
  }
}

export function drawMarks(pen: Pen): void {
  for (const mark of pen.stage.moment.marks) if (pen.shows(keyOfMark(mark))) drawMark(pen, mark);
}
