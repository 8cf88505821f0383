import type { Block, Diagram, Position, Wire } from "./document";
import { changeDiagram, type DiagramRef, type Edit, freeName, idsOf } from "./edits";
import { rewriteReferences } from "./references";
import { resolveWireEnd, wireEnd } from "./wire-ends";

const PORT_GAP = 100;
const PORT_ROW = 50;

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export function isPort({ type }: Block): boolean {
  return type === "inport" || type === "outport";
}

/** The ids in the order in which they go when they are due at once. */
function selectOrder({ select = [], blocks = [] }: Diagram): string[] {
  return [...new Set([...select, ...blocks.map(({ id }) => id)])];
}

/** Moves blocks, which fill `box`, into a new subsystem `id`. Each net that crosses its border gets one port. */
export function groupBlocks(ref: DiagramRef, members: ReadonlySet<string>, id: string, box: Box, at: Position): Edit {
  return changeDiagram(ref, (diagram, model) => {
    const { blocks = [], wires = [], select = [] } = diagram;
    const inner = blocks.filter((block) => members.has(block.id));
    if (inner.length === 0) return;

    // A path from one member to another stays as it is.
    const kept = inner.flatMap(({ params }) => (params && "block" in params ? [[params, params.block] as const] : []));
    rewriteReferences(model, diagram, (block, head, rest) =>
      members.has(block.id) ? `${id}/${head}${rest}` : undefined,
    );
    for (const [params, path] of kept) params.block = path;

    const ids = idsOf(diagram);
    const owner = (end: string) => resolveWireEnd(end, ids)?.id ?? "";
    const heights = new Map(blocks.map((block) => [block.id, block.position?.[1] ?? 0]));
    const heightOf = (end: string) => heights.get(owner(end)) ?? 0;
    const crossing = (inside: "from" | "to", outside: "from" | "to") =>
      wires
        .filter((wire) => members.has(owner(wire[inside])) && !members.has(owner(wire[outside])))
        .sort((a, b) => heightOf(a[inside]) - heightOf(b[inside]));
    const [entering, leaving] = [crossing("to", "from"), crossing("from", "to")];
    const innerWires = wires.filter(({ from, to }) => members.has(owner(from)) && members.has(owner(to)));
    const outerWires = wires.filter(({ from, to }) => !members.has(owner(from)) && !members.has(owner(to)));

    function addPorts(
      type: string,
      stem: string,
      x: number,
      crossers: Wire[],
      inside: "from" | "to",
    ): [port: string, net: Wire[]][] {
      const sources = [...new Set(crossers.map(({ from }) => from))];
      let y = -Infinity;
      return sources.map((source, row) => {
        const net = crossers.filter(({ from }) => from === source);
        // Level with the block that it serves, where there is room.
        y = Math.max(y + PORT_ROW, heightOf(net[0][inside]) + 10);
        const port = freeName(sources.length > 1 ? `${stem}${row + 1}` : stem, idsOf({ blocks: inner }));
        inner.push({ id: port, type, position: [x, y] });
        return [port, net];
      });
    }
    for (const [port, net] of addPorts("inport", "in", box.x - PORT_GAP, entering, "to")) {
      outerWires.push({ from: net[0].from, to: wireEnd(id, port) });
      innerWires.push(...net.map(({ to }) => ({ from: wireEnd(port, "out"), to })));
    }
    for (const [port, net] of addPorts("outport", "out", box.x + box.width + PORT_GAP - 30, leaving, "from")) {
      innerWires.push({ from: net[0].from, to: wireEnd(port, "in") });
      outerWires.push(...net.map(({ to }) => ({ from: wireEnd(id, port), to })));
    }

    const first = select.filter((member) => members.has(member));
    const group: Block = { id, type: "subsystem", position: at, blocks: inner, wires: innerWires };
    if (first.length > 0) group.select = first;
    diagram.blocks = blocks.flatMap((block) => (block === inner[0] ? [group] : members.has(block.id) ? [] : [block]));
    diagram.wires = outerWires;
    diagram.select &&= [...new Set(select.map((member) => (members.has(member) ? id : member)))];
  });
}

/** Puts a subsystem's own blocks in its place, and joins the wires through its ports. No id in it may be taken outside. */
export function dissolveSubsystem(ref: DiagramRef, id: string): Edit {
  return changeDiagram(ref, (diagram, model) => {
    const { blocks = [], wires = [] } = diagram;
    const group = blocks.find((block) => block.id === id);
    if (!group) return;
    const { blocks: inner = [], wires: innerWires = [], notes } = group;
    const [outerIds, innerIds] = [idsOf(diagram), idsOf(group)];
    const ports = idsOf({ blocks: inner.filter(isPort) });
    const outerPort = (end: string) => {
      const named = resolveWireEnd(end, outerIds);
      return named?.id === id ? named.port : undefined;
    };
    const innerPort = (end: string) => {
      const named = resolveWireEnd(end, innerIds)?.id;
      return named !== undefined && ports.has(named) ? named : undefined;
    };
    const links = [
      ...wires.map((wire) => ({ wire, fromPort: outerPort(wire.from), toPort: outerPort(wire.to) })),
      ...innerWires.map((wire) => ({ wire, fromPort: innerPort(wire.from), toPort: innerPort(wire.to) })),
    ];
    // `passed` ends the search in a ring of ports.
    const sourcesOf = (port: string, passed: readonly string[] = []): string[] =>
      links
        .filter(({ toPort }) => toPort === port && !passed.includes(port))
        .flatMap(({ wire, fromPort }) =>
          fromPort === undefined ? [wire.from] : sourcesOf(fromPort, [...passed, port]),
        );

    rewriteReferences(model, diagram, (block, _, rest) =>
      block !== group ? undefined : rest.startsWith("/") ? rest.slice(1) : sourcesOf(rest.slice(1)).at(0),
    );
    diagram.wires = links.flatMap(({ wire, fromPort, toPort }) => {
      if (toPort !== undefined) return [];
      return fromPort === undefined ? [wire] : sourcesOf(fromPort).map((from) => ({ from, to: wire.to }));
    });
    const order = selectOrder(group).filter((member) => !ports.has(member));
    const places = new Map(order.map((member, place) => [member, place]));
    const placeOf = (block: Block) => places.get(block.id) ?? 0;
    const freed = inner.filter((block) => places.has(block.id)).sort((a, b) => placeOf(a) - placeOf(b));
    diagram.blocks = blocks.flatMap((block) => (block === group ? freed : [block]));
    diagram.select &&= diagram.select.flatMap((member) => (member === id ? order : [member]));
    if (notes?.length) (diagram.notes ??= []).push(...notes);
  });
}

/** The diagram with its blocks, corners and notes moved. */
export function shifted<Moved extends Diagram>(diagram: Moved, [across, down]: Position): Moved {
  const moved = ([x, y]: Position): Position => [x + across, y + down];
  const { blocks = [], wires = [], notes } = diagram;
  return {
    ...diagram,
    blocks: blocks.map((block) => (block.position ? { ...block, position: moved(block.position) } : block)),
    wires: wires.map((wire) => (wire.via ? { ...wire, via: wire.via.map(moved) } : wire)),
    ...(notes && { notes: notes.map((note) => ({ ...note, position: moved(note.position) })) }),
  };
}

/** The top left corner of these blocks. */
export function cornerOf(blocks: readonly Block[]): Position {
  const placed = blocks.flatMap(({ position }) => (position ? [position] : []));
  const least = (axis: 0 | 1) =>
    placed.reduce((low, position) => Math.min(low, position[axis]), placed[0]?.[axis] ?? 0);
  return [least(0), least(1)];
}
