// Ports that Tickloom does without, and the blocks that are there only for them.
import type { Attempt } from "./attempt";
import { droppedAt, type Link, type Links } from "./links";
import type { DroppedPort } from "./mapping/mapping";
import type { Part } from "./parts";

const PASSES_ON = ["mux", "goto", "from", "inport", "outport"];
const ROUTES = [...PASSES_ON, "demux", "selector"];
const ONLY_LOOKS = ["scope", "display", "terminator"];

const isOneOf = ({ conversion }: Part, types: readonly string[]) => types.includes(conversion?.type ?? "");
const isGround = ({ block }: Part) => block.type === "Ground";

/** Whether it changes the course of a run, and not only signals. */
export function acts(part: Part): boolean {
  return part.isTrueTime || isOneOf(part, ["stop"]);
}

class Pruning {
  /** The muxes and scopes that have lost some of their inputs. */
  private readonly narrowed = new Map<Part, DroppedPort>();

  constructor(
    private readonly links: Links,
    private readonly attempt: Attempt,
  ) {}

  prune(parts: readonly Part[]): void {
    const links = parts.flatMap((part) => this.links.outOf(part));
    for (const link of links) {
      const port = droppedAt(link.to, "inputs");
      if (port) this.cutBackwards(link, port);
    }
    for (const link of links) {
      const port = droppedAt(link.from, "outputs");
      if (port && !link.isCut) this.cutForwards(link, port);
    }
    for (const [part, port] of this.narrowed) if (!part.isRemoved) this.narrow(part, port);
  }

  private remove(part: Part, { dropped, reason }: DroppedPort): void {
    part.isRemoved = true;
    const isPlumbing = isGround(part) || isOneOf(part, [...ROUTES, ...ONLY_LOOKS]);
    this.attempt.tell(isPlumbing ? "converted" : "skipped", part.path, {
      cause: `It is left out, since it served only ${dropped}. ${reason}`,
    });
  }

  private cutBackwards(first: Link, port: DroppedPort): void {
    const waiting = [first];
    for (const link of waiting) {
      link.isCut = true;
      const { part } = link.from;
      const isIdle = this.links.outOf(part).every(({ isCut }) => isCut);
      if (part.isRemoved || !isIdle || !(isGround(part) || isOneOf(part, ROUTES))) continue;
      this.remove(part, port);
      waiting.push(...this.links.into(part));
    }
  }

  private cutForwards(first: Link, port: DroppedPort): void {
    const waiting = [first];
    for (const link of waiting) {
      if (link.isCut) continue;
      link.isCut = true;
      const { part } = link.to;
      if (part.isRemoved || part.fault) continue;
      const others = this.links.into(part).filter(({ isCut }) => !isCut);
      if (acts(part)) this.refuse(part, port);
      else if (isOneOf(part, ["mux", "scope"]) && others.some(({ from }) => !isGround(from.part)))
        this.narrowed.set(part, port);
      else {
        this.remove(part, port);
        for (const other of others) this.cutBackwards(other, port);
        waiting.push(...this.links.outOf(part));
      }
    }
  }

  /** The elements after a lost one move up, which only a block that looks at them can bear. */
  private narrow(part: Part, port: DroppedPort): void {
    const readers = new Set([part]);
    for (const reader of readers) {
      if (isOneOf(reader, PASSES_ON))
        for (const { to, isCut } of this.links.outOf(reader)) if (!isCut) readers.add(to.part);
      if (!isOneOf(reader, [...PASSES_ON, ...ONLY_LOOKS]) && !reader.fault) this.refuse(reader, port);
    }
    const { conversion } = part;
    if (!conversion) return;
    const lost = new Set(this.links.into(part).flatMap(({ to, isCut }) => (isCut ? [to.port] : [])));
    let kept = 0;
    const inputs = conversion.inputs.map((_, index) => (lost.has(index + 1) ? port : `in${++kept}`));
    part.conversion = { ...conversion, inputs, params: { ...conversion.params, inputs: kept } };
    this.attempt.tell("notice", part.path, { cause: `It has lost the input that had ${port.dropped}. ${port.reason}` });
  }

  private refuse(part: Part, { dropped }: DroppedPort): void {
    this.attempt.tell("refused", part.path, {
      cause: `Its input depends on ${dropped}, which is no signal in Tickloom.`,
      cure: "Have the code write what is needed to an analog output.",
    });
  }
}

export function dropUnneededPorts(parts: readonly Part[], links: Links, attempt: Attempt): void {
  new Pruning(links, attempt).prune(parts);
}
