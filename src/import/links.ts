import { own } from "../model/document";
import type { DroppedPort } from "./mapping/mapping";
import { CONTROL_PORTS } from "./obstacles";
import type { Level, Part } from "./parts";
import type { LineEnd, SimulinkLine } from "./simulink/diagram";

export type Side = "inputs" | "outputs";

/** A subsystem's port is the block inside it that stands for the port. */
export interface End {
  part: Part;
  port: number | string;
}

/** A line, or a pair of tags. */
export interface Link {
  from: End;
  to: End;
  isCut?: boolean;
}

export const portNumberOf = ({ block }: Part) => Number(block.parameters.get("Port") ?? 1);

export function droppedAt({ part, port }: End, side: Side): DroppedPort | undefined {
  const found = typeof port === "number" ? part.conversion?.[side][port - 1] : undefined;
  return typeof found === "object" ? found : undefined;
}

function endOf({ block, port }: LineEnd, side: Side, level: Level): End | undefined {
  const part = level.parts.get(block);
  if (!part?.inside) return part && { part, port };
  const border = [...part.inside.parts.values()].find((inner) =>
    typeof port === "number"
      ? inner.block.type === (side === "inputs" ? "Inport" : "Outport") && portNumberOf(inner) === port
      : own(CONTROL_PORTS, inner.block.type)?.port === port.toLowerCase(),
  );
  return border ? { part: border, port: 1 } : { part, port };
}

/** How all of a model's blocks are joined, across subsystems and tags. */
export class Links {
  readonly ofLine = new Map<SimulinkLine, Link>();
  private readonly arriving = new Map<Part, Link[]>();
  private readonly leaving = new Map<Part, Link[]>();

  constructor(levels: readonly Level[], tags: readonly [goto: Part, from: Part][]) {
    for (const level of levels) {
      for (const line of level.system.lines) {
        const [from, to] = [endOf(line.from, "outputs", level), endOf(line.to, "inputs", level)];
        if (from && to) this.ofLine.set(line, this.add({ from, to }));
      }
    }
    for (const [goto, from] of tags) this.add({ from: { part: goto, port: 1 }, to: { part: from, port: 1 } });
  }

  into(part: Part): readonly Link[] {
    return this.arriving.get(part) ?? [];
  }

  outOf(part: Part): readonly Link[] {
    return this.leaving.get(part) ?? [];
  }

  /** These parts, and all whose outputs reach one of them. */
  upstreamOf(parts: readonly Part[]): Set<Part> {
    const found = new Set(parts);
    for (const part of found) for (const { from, isCut } of this.into(part)) if (!isCut) found.add(from.part);
    return found;
  }

  private add(link: Link): Link {
    for (const [index, { part }] of [
      [this.leaving, link.from],
      [this.arriving, link.to],
    ] as const) {
      if (index.get(part)?.push(link) === undefined) index.set(part, [link]);
    }
    return link;
  }
}
