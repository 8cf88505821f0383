import type { Point, Thing } from "../../run/world/layout";
import { isOverdue, type PlacedMark } from "../../run/world/marks";
import { formatDuration } from "../../text/quantities";
import type { Size } from "./camera";
import { keyOfMark, layerOfThing } from "./layers";
import type { Pen } from "./pen";

// The words beside things.

interface Tag {
  text: string;
  colour: string;
  /** It stands out, on a tint of its colour. */
  isLoud?: boolean;
}

type Box = Point & Size;

const LINE = 16;
const GAP = 5;
const LONGEST_TEXT = 32;
/** In a larger crowd, only the dead and the node pointed at are named. */
const MOST_NAMED = 40;

function ageText(seconds: number): string {
  return seconds >= 10
    ? `${Math.floor(seconds)} s`
    : seconds >= 0.1
      ? `${seconds.toFixed(1)} s`
      : formatDuration(seconds, 2);
}

/** The labels and ages on show, by the node that each is at. */
function wordMarksOf(pen: Pen): Map<Thing, PlacedMark[]> {
  const byNode = new Map<Thing, PlacedMark[]>();
  for (const placed of pen.stage.moment.marks) {
    const { mark, nodes } = placed;
    if ((mark.kind !== "label" && mark.kind !== "age") || !pen.shows(keyOfMark(placed))) continue;
    if (!byNode.get(nodes[0])?.push(placed)) byNode.set(nodes[0], [placed]);
  }
  return byNode;
}

function tagsOf(pen: Pen, thing: Thing, isDead: boolean, marks: readonly PlacedMark[] = []): Tag[] {
  const { moment, dooms, pointed } = pen.stage;
  const tags: Tag[] = [];
  const isTelling = thing.kind !== "obstacle" && thing.name.replace(" ", "") !== `node${thing.number}`;
  const isNamed = thing.key === pointed || isDead || (isTelling && moment.things.size <= MOST_NAMED);
  if (isNamed) tags.push({ text: thing.name, colour: isDead ? "error" : "muted" });
  for (const placed of isDead ? [] : marks) {
    const { mark, since } = placed;
    if (mark.kind === "label") tags.push({ text: mark.text, colour: "text", isLoud: true });
    if (mark.kind !== "age") continue;
    const isLoud = isOverdue(placed, moment.time);
    tags.push({ text: `${ageText(moment.time - since)} ago`, colour: isLoud ? "warning" : "muted", isLoud });
  }
  const doom = dooms.get(thing.key);
  if (doom !== undefined && !isDead)
    tags.push({ text: `fails at ${formatDuration(doom)}`, colour: "error", isLoud: true });
  return tags.map((tag) =>
    tag.text.length > LONGEST_TEXT ? { ...tag, text: `${tag.text.slice(0, LONGEST_TEXT)}…` } : tag,
  );
}

function overlap(a: Box, b: Box): number {
  const across = Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x);
  return Math.max(0, across) * Math.max(0, Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y));
}

/** Above or below, whichever is further from the middle of the world, unless another side covers less. */
function placeBox(
  at: Point & { radius: number },
  { width, height }: Size,
  isHigh: boolean,
  taken: readonly Box[],
): Box {
  const clear = at.radius + GAP;
  const [above, below] = [at.y - clear - height, at.y + clear].map((y) => ({ x: at.x - width / 2, y }));
  const beside = [at.x - clear - width, at.x + clear].map((x) => ({ x, y: at.y - height / 2 }));
  const boxes = [...(isHigh ? [above, below] : [below, above]), ...beside].map((corner) => ({
    ...corner,
    width,
    height,
  }));
  const covered = boxes.map((box) => taken.reduce((sum, other) => sum + overlap(box, other), 0));
  return boxes[covered.indexOf(Math.min(...covered))];
}

export function drawTags(pen: Pen): void {
  const shown = [...pen.stage.moment.things].flatMap(([thing, { isDead }]) => {
    const at = pen.shows(layerOfThing(thing, isDead)) ? pen.placeOf(thing) : undefined;
    return at ? [{ thing, at, isDead }] : [];
  });
  const taken = shown.map(({ at: { x, y, radius } }) => ({
    x: x - radius,
    y: y - radius,
    width: 2 * radius,
    height: 2 * radius,
  }));
  const starts = shown.map(({ thing }) => thing.start.y);
  const middle = (Math.min(...starts) + Math.max(...starts)) / 2;
  // Those that stand still go first, so that a passing robot does not make their words jump.
  shown.sort((a, b) => Number(a.thing.kind === "robot") - Number(b.thing.kind === "robot"));
  const marks = wordMarksOf(pen);
  for (const { thing, at, isDead } of shown) {
    const tags = tagsOf(pen, thing, isDead, marks.get(thing));
    if (tags.length === 0) continue;
    const widths = tags.map(({ text, isLoud }) => pen.widthOf(text, isLoud) + (isLoud ? 12 : 6));
    const box = placeBox(at, { width: Math.max(...widths), height: LINE * tags.length }, thing.start.y > middle, taken);
    taken.push(box);
    tags.forEach(({ text, colour, isLoud }, index) => {
      // The name is next to its thing.
      const row = box.y + box.height < at.y ? tags.length - 1 - index : index;
      const centre = { x: box.x + box.width / 2, y: box.y + LINE * (row + 0.5) };
      const pill = { x: centre.x - widths[index] / 2, y: centre.y - LINE / 2, width: widths[index], height: LINE };
      pen.pill(pill, { fill: "canvas", alpha: isLoud ? 1 : 0.6 });
      if (isLoud) pen.pill(pill, { fill: colour, alpha: 0.13 });
      pen.text(text, centre, colour, isLoud);
    });
  }
}
