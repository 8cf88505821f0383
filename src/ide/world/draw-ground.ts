import type { Point } from "../../run/world/layout";
import { pairsInReach } from "../../run/world/reach";
import { formatNumber } from "../../text/quantities";
import { roundLength } from "./camera";
import { overdueIn } from "./draw-things";
import { colourOfThing } from "./layers";
import type { Pen } from "./pen";

// What lies under the things.

const SCALE_BAR_PIXELS = 110;
const ISLAND_PIXELS = 30;
/** With more nodes than this, all their circles would be a tangle, so only robots and the node pointed at have one. */
const MOST_CIRCLES = 4;

/** Its squares are as long as the scale bar. */
export function drawGrid(pen: Pen): void {
  const { camera, size } = pen.stage;
  const pitch = roundLength(camera, SCALE_BAR_PIXELS) * camera.scale;
  const origin = pen.screen({ x: 0, y: 0 });
  const steps = (zero: number, length: number) =>
    Array.from({ length: Math.ceil(length / pitch) + 1 }, (_, step) => Math.floor((zero % pitch) + step * pitch) + 0.5);
  const upright = steps(origin.x, size.width).map((x) => [0, size.height].map((y) => ({ x, y })));
  const level = steps(origin.y, size.height).map((y) => [0, size.width].map((x) => ({ x, y })));
  pen.lines([...upright, ...level], { stroke: "border", alpha: 0.35 });
}

export function drawScaleBar(pen: Pen): void {
  const { camera, size } = pen.stage;
  const metres = roundLength(camera, SCALE_BAR_PIXELS);
  const [left, right, y] = [12.5, Math.round(12 + metres * camera.scale) + 0.5, size.height - 12.5];
  const text = metres < 1000 ? `${formatNumber(metres)} m` : `${formatNumber(metres / 1000)} km`;
  pen.line(
    [
      { x: left, y: y - 5 },
      { x: left, y },
      { x: right, y },
      { x: right, y: y - 5 },
    ],
    { stroke: "muted" },
  );
  pen.text(text, { x: (left + right) / 2, y: y - 9 }, "muted");
}

export function drawWalls(pen: Pen): void {
  const walls = pen.stage.replay.layout.walls.map((points) => points.map((point) => pen.screen(point)));
  pen.lines(walls, { stroke: "muted", width: 4, alpha: 0.7 });
}

/** A circle for a node's reach, and a line between any two that have each other within it. */
export function drawReach(pen: Pen): void {
  const { replay, moment, camera, pointed } = pen.stage;
  for (const channel of pen.shows("reach") ? replay.layout.channels : []) {
    const { kind, reach, things } = channel;
    if (kind !== "wireless" || reach === undefined || reach === Infinity) continue;
    for (const thing of new Set(things.values())) {
      const [at, isPointed] = [pen.placeOf(thing), thing.key === pointed];
      if (!at || moment.things.get(thing)?.isDead) continue;
      if (!isPointed && thing.kind !== "robot" && things.size > MOST_CIRCLES) continue;
      const colour = thing.kind === "robot" ? colourOfThing(replay.layout, thing) : isPointed ? "accent" : "muted";
      if (isPointed || things.size <= MOST_CIRCLES)
        pen.circle(at, reach * camera.scale, { fill: colour, alpha: isPointed ? 0.08 : 0.04 });
      pen.circle(at, reach * camera.scale, { stroke: colour, alpha: isPointed ? 0.9 : 0.55, dash: [2, 4] });
    }
    const pairs = (pairsInReach(channel, moment) ?? []).map((pair) => pair.flatMap((end) => pen.placeOf(end) ?? []));
    pen.lines(pairs, { stroke: "muted", alpha: 0.4, dash: [2, 4] });
  }
}

/** A tint under the nodes that are overdue, which joins those within reach of each other into one island. */
export function drawIslands(pen: Pen): void {
  const { replay, moment } = pen.stage;
  const overdue = overdueIn(pen);
  if (overdue.size === 0) return;
  const pairs = replay.layout.channels.flatMap(
    (channel) => (channel.kind === "wireless" && pairsInReach(channel, moment)) || [],
  );
  const shores = [
    ...pairs.filter((pair) => pair.every((end) => overdue.has(end))),
    ...[...overdue].map((node) => [node, node]),
  ];
  // A line of no length has no round caps.
  const lines = shores.map((pair) =>
    pair.flatMap((end) => pen.placeOf(end) ?? []).map(({ x, y }, end) => ({ x: x + end / 10, y })),
  );
  pen.lines(lines, { stroke: "warning", width: ISLAND_PIXELS, alpha: 0.12 });
}

export function drawTrails(pen: Pen): void {
  const { replay, moment } = pen.stage;
  for (const [thing, now] of pen.shows("trails") ? moment.things : []) {
    const points: Point[] = [];
    for (const step of replay.trailOf(thing)) {
      if (step.time > moment.time) break;
      const [at, last] = [pen.screen(step), points.at(-1)];
      if (!last || Math.abs(at.x - last.x) + Math.abs(at.y - last.y) > 2) points.push(at);
    }
    if (points.length > 1)
      pen.line([...points, pen.screen(now)], { stroke: colourOfThing(replay.layout, thing), width: 2, alpha: 0.55 });
  }
}

export function drawRays(pen: Pen): void {
  const { replay, moment } = pen.stage;
  for (const { owner, from, to, hasEcho } of pen.shows("rays") ? moment.rays : []) {
    if (owner && moment.things.get(owner)?.isDead) continue;
    const [colour, end] = [colourOfThing(replay.layout, owner), pen.screen(to)];
    pen.line([pen.screen(from), end], { stroke: colour, alpha: hasEcho ? 0.8 : 0.25 });
    if (hasEcho) pen.circle(end, 2, { fill: colour });
  }
}
