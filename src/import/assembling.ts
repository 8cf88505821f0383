import { type Block, type Diagram, own, type Position, type Wire } from "../model/document";
import { wireEnd } from "../model/wire-ends";
import type { Attempt } from "./attempt";
import { type End, type Links, portNumberOf, type Side } from "./links";
import { MOST_PORTS } from "./mapping/simulink-reading";
import { CONTROL_PORTS, kindOf } from "./obstacles";
import type { Level, Part } from "./parts";

/** A text that starts with "=" would be an expression. */
const asText = (text: string) => text.replace(/^=/, " =");
const idOf = ({ path }: Part) => path[path.length - 1];
const isControlPort = ({ block }: Part) => own(CONTROL_PORTS, block.type)?.port !== undefined;
/** The inport through which a trigger or the like reaches its placeholder. */
const borderIdOf = (part: Part) => (isControlPort(part) ? `${idOf(part)} signal` : idOf(part));

/** Tickloom orders a subsystem's ports as their blocks are listed. All other blocks keep their places. */
function inPortOrder(parts: readonly Part[]): Part[] {
  const queueOf = (type: string) =>
    parts.filter(({ block }) => block.type === type).sort((a, b) => portNumberOf(a) - portNumberOf(b));
  const queues = new Map(["Inport", "Outport"].map((type) => [type, queueOf(type)]));
  return parts.map((part) => queues.get(part.block.type)?.shift() ?? part);
}

/** Makes the model's diagrams. Each position is the centre of the author's block, for the layout to start from. */
export class Assembly {
  constructor(
    private readonly links: Links,
    private readonly attempt: Attempt,
  ) {}

  diagramOf(level: Level): Diagram {
    const { parameters, setup, system } = level;
    const parts = inPortOrder([...level.parts.values()].filter(({ isRemoved }) => !isRemoved));
    const controls = parts.filter(isControlPort);
    const notes = system.annotations.filter(({ text }) => text.trim() !== "");
    return {
      ...(parameters && { parameters }),
      ...(setup && { setup }),
      blocks: [
        ...parts.map((part) => this.blockOf(part)),
        ...controls.map((part) => ({ id: borderIdOf(part), type: "inport" })),
      ],
      wires: [
        ...this.wiresOf(level),
        ...controls.map((part) => ({ from: wireEnd(borderIdOf(part), "out"), to: wireEnd(idOf(part), "in1") })),
      ],
      ...(notes.length > 0 && { notes }),
    };
  }

  private blockOf(part: Part): Block {
    const { box, facing, parameters } = part.block;
    const { type, params, ...contents } = this.contentsOf(part);
    const position: Position | undefined = box && [(box.left + box.right) / 2, (box.top + box.bottom) / 2];
    const description = parameters.get("Description")?.trim();
    return {
      id: idOf(part),
      type,
      ...(params && Object.keys(params).length > 0 && { params }),
      ...(position && { position }),
      ...(facing !== "right" && { facing }),
      ...(description && !part.isTrueTime && { description }),
      ...contents,
    };
  }

  private contentsOf(part: Part): Omit<Block, "id"> {
    const { inside, conversion, fault } = part;
    if (inside) return { type: "subsystem", ...this.diagramOf(inside) };
    if (conversion) {
      const { inputs, outputs, ...block } = conversion;
      return block;
    }
    const [inputs, outputs] = [this.placeholderPorts(part, "inputs"), this.placeholderPorts(part, "outputs")];
    return {
      type: "placeholder",
      params: {
        inputs: Math.max(inputs.length, Number(isControlPort(part))),
        outputs: outputs.length,
        was: asText(kindOf(part.block)),
        reason: asText(fault?.words.cause ?? ""),
        ...(fault?.isSkipped && { isSkipped: true }),
      },
    };
  }

  /** Simulink's ports in order: the numbered ones, then such as a trigger. */
  private placeholderPorts(part: Part, side: Side): (number | string)[] {
    const ends =
      side === "inputs" ? this.links.into(part).map(({ to }) => to) : this.links.outOf(part).map(({ from }) => from);
    const ports = ends.map(({ port }) => port);
    const count = Math.min(
      MOST_PORTS,
      Math.max(part.block.portCounts?.[side] ?? 0, ...ports.filter((port) => typeof port === "number")),
    );
    return [...new Set([...Array.from({ length: count }, (_, index) => index + 1), ...ports])];
  }

  private wiresOf(level: Level): Wire[] {
    return level.system.lines.flatMap((line) => {
      const link = this.links.ofLine.get(line);
      if (!link || link.isCut || link.from.part.isRemoved || link.to.part.isRemoved) return [];
      const [from, to] = [this.endOf(link.from, "outputs", level), this.endOf(link.to, "inputs", level)];
      return from !== undefined && to !== undefined ? [{ from, to }] : [];
    });
  }

  private endOf({ part, port }: End, side: Side, level: Level): string | undefined {
    if (part.level !== level && part.level.owner) return wireEnd(idOf(part.level.owner), borderIdOf(part));
    if (part.fault)
      return wireEnd(
        idOf(part),
        `${side === "inputs" ? "in" : "out"}${this.placeholderPorts(part, side).indexOf(port) + 1}`,
      );
    const name = typeof port === "number" ? part.conversion?.[side][port - 1] : undefined;
    if (typeof name === "string") return wireEnd(idOf(part), name);
    this.attempt.tell("refused", part.path, {
      cause: `A line is joined to its ${side.slice(0, -1)} ${port}, which the converted block does not have.`,
      cure: "Draw that wire again, or do without it.",
    });
    return undefined;
  }
}
