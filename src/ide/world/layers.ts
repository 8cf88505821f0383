import type { Layout, Thing } from "../../run/world/layout";
import type { Mark, PlacedMark } from "../../run/world/marks";
import type { Replay } from "../../run/world/replay";

const BUILT_IN = {
  nodes: "Node",
  dead: "Dead",
  robots: "Robot",
  obstacles: "Obstacle",
  trails: "Trail",
  reach: "Radio reach",
  packet: "Packet",
  lost: "Lost",
  broadcast: "Broadcast",
  ping: "Ping",
  rays: "Range rays",
};

type BuiltInLayer = keyof typeof BUILT_IN;

/** An entry of the legend. */
export interface Layer {
  key: string;
  title: string;
  look: BuiltInLayer | Mark["kind"];
  /** A token's name. */
  colour: string;
}

/** Orange and yellow come last, since they are close to the colour of a warning. */
const MOVER_COLOURS = [5, 3, 0, 2, 1, 4].map((index) => `series-${index}`);

/** A robot shares its colour with its trail, its rays, its pings and its marks. */
export function colourOfThing({ things }: Layout, thing: Thing | undefined): string {
  if (thing?.kind !== "robot") return MOVER_COLOURS[0];
  return MOVER_COLOURS[things.filter(({ kind }) => kind === "robot").indexOf(thing) % MOVER_COLOURS.length];
}

export function colourOfMark(layout: Layout, { mark, owner }: PlacedMark): string {
  if (mark.kind === "link") return "network";
  return mark.kind === "label" || mark.kind === "age" ? "text" : colourOfThing(layout, owner);
}

/** A user's layer may have any name, so it is kept apart from ours. */
export function keyOfMark({ layer }: PlacedMark): string {
  return `mark ${layer}`;
}

export function layerOfThing({ kind }: Thing, isDead: boolean): BuiltInLayer {
  return isDead ? "dead" : `${kind}s`;
}

/** Those that this world can show. */
export function layersOf(replay: Replay): Layer[] {
  const { layout, record, marks } = replay.catchUp();
  const has = (kind: Thing["kind"]) => layout.things.some((thing) => thing.kind === kind);
  const radios = layout.channels.filter(({ kind }) => kind === "wireless");
  const mover = colourOfThing(layout, undefined);
  const [hasRun, hasFrames] = [record !== undefined, record !== undefined && radios.length > 0];
  const entries: [BuiltInLayer, colour: string, applies: boolean][] = [
    ["nodes", "text", has("node")],
    ["dead", "error", (record?.ofKind("outages").length ?? 0) > 0],
    ["robots", mover, has("robot")],
    ["obstacles", "muted", has("obstacle")],
    ["trails", mover, layout.things.some((thing) => replay.trailOf(thing).length > 1)],
    ["reach", "muted", radios.some(({ reach }) => reach !== undefined)],
    ["packet", "series-0", hasFrames],
    ["lost", "error", hasFrames],
    ["broadcast", "series-0", hasFrames],
    ["ping", mover, hasRun && layout.channels.length > radios.length],
    ["rays", mover, hasRun && layout.sensors.length > 0],
  ];
  const layers = new Map<string, Layer>();
  for (const [key, colour, applies] of entries)
    if (applies) layers.set(key, { key, title: BUILT_IN[key], look: key, colour });
  for (const { first } of marks) {
    if (!first || layers.has(keyOfMark(first))) continue;
    const [key, title] = [keyOfMark(first), first.layer.replace(/^./, (letter) => letter.toUpperCase())];
    layers.set(key, { key, title, look: first.mark.kind, colour: colourOfMark(layout, first) });
  }
  return [...layers.values()];
}
