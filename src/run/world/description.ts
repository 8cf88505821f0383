import { formatDuration } from "../../text/quantities";
import { counted } from "../../text/wording";
import type { Layout, Point, Thing } from "./layout";
import { isOverdue, type PlacedMark } from "./marks";
import { islandsOf } from "./reach";
import type { Moment } from "./replay";

const LONGEST_LIST = 24;

function listOf(items: readonly string[]): string {
  const rest = items.length - LONGEST_LIST;
  return items.slice(0, LONGEST_LIST).join(", ") + (rest > 0 ? ` and ${rest} more` : "");
}

const namesOf = (things: readonly Thing[]) => listOf(things.map(({ name }) => name));

export function placeText({ x, y }: Point): string {
  return `(${[x, y].map((value) => String(Number(value.toFixed(2))).replace("-", "−")).join(", ")}) m`;
}

/** What is worth saying of a mark, if anything. */
function markText(placed: PlacedMark, time: number): string | undefined {
  const { mark, nodes, owner, since } = placed;
  switch (mark.kind) {
    case "link":
      return `${nodes[0].name} to ${nodes[1].name}`;
    case "label":
      return `${nodes[0].name} ${mark.text}`;
    case "age":
      return isOverdue(placed, time) ? `${nodes[0].name} overdue at ${formatDuration(time - since, 3)}` : undefined;
    case "ghost":
    case "target":
      return `${owner ? `${owner.name} ` : ""}${placeText(mark)}`;
    case "path":
      return undefined;
  }
}

/** The picture in words, for those who cannot see it. */
export function describeMoment({ things, walls, channels }: Layout, moment: Moment): string {
  const ofKind = (kind: Thing["kind"]) => things.filter((thing) => thing.kind === kind);
  const counts = { node: ofKind("node"), robot: ofKind("robot"), obstacle: ofKind("obstacle"), wall: walls };
  const present = Object.entries(counts).flatMap(([noun, { length }]) => (length > 0 ? [counted(length, noun)] : []));
  const dead = things.filter((thing) => moment.things.get(thing)?.isDead);
  const sentences = [`At ${formatDuration(moment.time, 4)}: ${present.join(", ")}`];
  if (dead.length > 0) sentences.push(`Dead: ${namesOf(dead)}`);
  for (const [{ kind, name }, at] of moment.things)
    if (kind === "robot") sentences.push(`${name} is at ${placeText(at)}`);
  for (const channel of channels.filter(({ kind }) => kind === "wireless")) {
    const islands = islandsOf(channel, moment) ?? [];
    const name = channel.part.path.join("/");
    if (islands.length === 1) sentences.push(`By reach, ${name} is in one piece`);
    if (islands.length > 1)
      sentences.push(
        `By reach, ${name} is in ${islands.length} pieces: ${islands.slice(0, LONGEST_LIST).map(namesOf).join("; ")}`,
      );
  }
  for (const layer of new Set(moment.marks.map((mark) => mark.layer))) {
    const texts = moment.marks.flatMap((mark) => (mark.layer === layer ? (markText(mark, moment.time) ?? []) : []));
    if (texts.length > 0) sentences.push(`${layer}: ${listOf(texts)}`);
  }
  return `${sentences.join(". ")}.`;
}
