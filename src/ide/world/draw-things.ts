import type { Point, Thing } from "../../run/world/layout";
import { isOverdue } from "../../run/world/marks";
import type { Presence } from "../../run/world/replay";
import { colourOfThing, keyOfMark, layerOfThing } from "./layers";
import { type Pen, pixelsOf, towards } from "./pen";

/** The tip that shows which way a disc faces. */
export function noseOf(at: Point, radius: number, heading: number): Point[] {
  const half = Math.min(0.6, 8 / radius);
  return [towards(at, heading - half, radius), towards(at, heading, radius + 6), towards(at, heading + half, radius)];
}

/** The live nodes with an age that has passed its warning. */
export function overdueIn(pen: Pen): Set<Thing> {
  const { things, marks, time } = pen.stage.moment;
  const nodes = marks.flatMap((mark) => (isOverdue(mark, time) && pen.shows(keyOfMark(mark)) ? mark.nodes : []));
  return new Set(nodes.filter((node) => things.get(node)?.isDead === false));
}

function drawThing(pen: Pen, thing: Thing, presence: Presence, isStale: boolean): void {
  const [at, radius] = [pen.screen(presence), pixelsOf(thing, pen.stage.camera)];
  const number = String(thing.number ?? "");
  if (thing.kind === "obstacle") {
    pen.circle(at, radius, { fill: "border" });
    pen.circle(at, radius, { stroke: "muted", width: 1.5, alpha: 0.7 });
  } else if (presence.isDead) {
    pen.circle(at, radius, { fill: "canvas", stroke: "border", width: 1.5 });
    pen.cross(at, 0.62 * radius, { stroke: "error", width: 2.5 });
  } else if (thing.kind === "robot") {
    const colour = colourOfThing(pen.stage.replay.layout, thing);
    pen.line(noseOf(at, radius - 1, presence.heading), { fill: colour, stroke: colour });
    pen.circle(at, radius, { fill: colour });
    pen.text(number, at, "panel", true);
  } else {
    const colour = isStale ? "warning" : "text";
    pen.circle(at, radius, { fill: "panel", stroke: colour, width: 1.5 });
    pen.text(number, at, colour, true);
  }
}

export function drawThings(pen: Pen, kinds: readonly Thing["kind"][]): void {
  const [{ things }, stale] = [pen.stage.moment, overdueIn(pen)];
  for (const kind of kinds) {
    for (const [thing, presence] of things)
      if (thing.kind === kind && pen.shows(layerOfThing(thing, presence.isDead)))
        drawThing(pen, thing, presence, stale.has(thing));
  }
}
