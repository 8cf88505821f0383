import type { Flight } from "../../run/world/traffic";
import { colourOfThing } from "./layers";
import { along, type Pen } from "./pen";

/** A broadcast is a ripple of this size. Were it to fill its reach, hellos would hide all else. */
const RIPPLE_PIXELS = 14;
const TAIL_PIXELS = 16;
/** The share of its time after which a lost packet has become a cross. */
const LOST_AT = 0.65;

function drawPacket(pen: Pen, { from, to, progress, isLost }: Flight): void {
  const [start, end] = [pen.placeOf(from), pen.placeOf(to)];
  if (!start || !end) return;
  const length = Math.max(
    0,
    Math.hypot(end.x - start.x, end.y - start.y) - start.radius - end.radius - (isLost ? 9 : 0),
  );
  const flown = length * Math.min(1, isLost ? progress / LOST_AT : progress);
  const at = along(start, end, start.radius + flown);
  if (isLost && progress >= LOST_AT) return pen.cross(at, 3.5, { stroke: "error", width: 2 });
  const colour = isLost ? "error" : "series-0";
  pen.line([along(at, start, Math.min(flown, TAIL_PIXELS)), at], { stroke: colour, width: 5, alpha: 0.25 });
  pen.circle(at, 4, isLost ? { fill: "panel", stroke: colour, width: 1.5 } : { fill: colour, stroke: "panel" });
}

function drawRing(pen: Pen, { kind, from, channel, progress }: Flight): void {
  const { replay, camera, size } = pen.stage;
  const at = pen.placeOf(from);
  if (!at) return;
  if (kind === "broadcast")
    return pen.circle(at, at.radius + 2 + RIPPLE_PIXELS * progress, {
      stroke: "series-0",
      width: 1.25,
      alpha: 0.6 * (1 - progress),
    });
  const reach = Number.isFinite(channel.reach) ? Number(channel.reach) * camera.scale : size.width;
  pen.circle(at, reach * progress, {
    stroke: colourOfThing(replay.layout, from),
    width: 1.5,
    alpha: 0.5 * (1 - progress ** 2),
  });
}

export function drawTraffic(pen: Pen): void {
  for (const flight of pen.stage.moment.flights) {
    if (pen.shows(flight.isLost ? "lost" : flight.kind))
      (flight.kind === "packet" ? drawPacket : drawRing)(pen, flight);
  }
}
