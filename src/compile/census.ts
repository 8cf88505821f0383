import { BLOCKS } from "../blocks/registry";
import subsystem from "../blocks/library/subsystem";
import type { Block, Diagram, ModelDocument } from "../model/document";
import { NO_NAMES } from "../model/expression/evaluate";
import { LIMITS } from "../model/limits";
import type { ParameterScope, ScopeOptions } from "../model/parameters";
import type { ProblemDetails } from "../model/problem";
import { resolveWireEnd } from "../model/wire-ends";
import type { Findings } from "./findings";
import { type ParamsRead, readParams } from "./read-params";
import { excessOf, noSize, type Size } from "./size";
import { contentsOf, scopeInside, scopeOf, type Use, useOf } from "./subsystems";

/** `isFixed` if no parameter can change it, so that it is that of every use. */
type Counted = Size & { isFixed: boolean };

function add(total: Size, { blocks, wires, ports }: Size, times = 1): void {
  total.blocks += times * blocks;
  total.wires += times * wires;
  total.ports += times * ports;
}

function once<Value>(make: () => Value): () => Value {
  let value: Value | undefined;
  return () => (value ??= make());
}

function portCountOf({ type, params }: Block): number {
  const definition = BLOCKS.get(type);
  const read = definition && readParams(definition, params, NO_NAMES);
  const ports = read?.isSound ? definition?.ports(read.values) : undefined;
  return ports ? ports.inputs.length + ports.outputs.length : 0;
}

/** A wire joins each copy at one end to each at the other, but reaches only the first of a chain. */
function wireCountOf({ wires = [] }: Diagram, uses: ReadonlyMap<string, Use | undefined>): number {
  const useAt = (end: string) => uses.get(resolveWireEnd(end, uses)?.id ?? "");
  return wires.reduce((sum, { from, to }) => {
    const [source, target] = [useAt(from), useAt(to)];
    return sum + (source?.count ?? 1) * (target?.chain.length ? 1 : (target?.count ?? 1));
  }, 0);
}

/** Counts what a model's copies come to, without making them. What it cannot know, it leaves out. */
class Census {
  /** Where the count first passed a limit. */
  culprit: { address: string[]; excess: ProblemDetails } | undefined;
  private readonly fixed = new Map<Diagram, Counted>();
  private readonly ownPorts = new Map<Diagram, number>();
  /** Sound only where the params need no parameter. */
  private readonly asWritten = new Map<Block, ParamsRead>();
  private readonly open = new Set<Diagram>();

  constructor(private readonly model: ModelDocument) {}

  count(diagram: Diagram, scope: () => ParameterScope, address: string[]): Counted {
    const known = this.fixed.get(diagram);
    if (known) return known;
    const total = { ...noSize(), isFixed: true };
    // Expanding reports these.
    if (this.open.has(diagram) || address.length > LIMITS.nesting) return total;
    const { blocks = [] } = diagram;
    const uses = new Map<string, Use | undefined>();
    this.open.add(diagram);
    for (const block of blocks) {
      if (this.culprit) break;
      if (block.type === "subsystem") uses.set(block.id, this.addCopies(total, block, scope, [...address, block.id]));
      else {
        uses.set(block.id, undefined);
        total.blocks++;
      }
    }
    this.open.delete(diagram);
    total.ports += this.portsIn(diagram);
    total.wires += wireCountOf(diagram, uses);
    this.note(total, address);
    if (total.isFixed) this.fixed.set(diagram, total);
    return total;
  }

  private addCopies(total: Counted, block: Block, scope: () => ParameterScope, address: string[]): Use {
    let read = this.asWritten.get(block) ?? readParams(subsystem, block.params, NO_NAMES);
    this.asWritten.set(block, read);
    if (!read.isSound) {
      total.isFixed = false;
      // A script may change the parameters.
      if (!scope().hasScripts) read = readParams(subsystem, block.params, scope().ofBlock(block.id));
    }
    const use = useOf(read.values);
    const contents = read.isSound ? contentsOf(this.model, block, use) : undefined;
    if (!contents) return { ...use, count: 0 };
    const copies = use.count ?? 1;
    total.blocks += copies;
    for (let index = 1; index <= copies && !this.note(total, address); index++) {
      const inside = once(() => scopeInside(block, contents, scope(), use, index));
      const copy = this.count(contents, inside, address);
      add(total, copy, copy.isFixed ? copies - index + 1 : 1);
      if (copy.isFixed) break;
      total.isFixed = false;
    }
    this.note(total, address);
    return use;
  }

  private portsIn(diagram: Diagram): number {
    const ports =
      this.ownPorts.get(diagram) ?? (diagram.blocks ?? []).reduce((sum, block) => sum + portCountOf(block), 0);
    this.ownPorts.set(diagram, ports);
    return ports;
  }

  /** Whether a limit has been passed, here or before. */
  private note(size: Size, address: string[]): boolean {
    const excess = excessOf(size);
    if (excess) this.culprit ??= { address, excess };
    return this.culprit !== undefined;
  }
}

function makesCopies({ blocks = [] }: Diagram): boolean {
  return blocks.some(
    (block) =>
      block.type === "subsystem" &&
      (block.params?.count !== undefined || block.params?.definition !== undefined || makesCopies(block)),
  );
}

/**
 * Refuses a model whose copies would pass a limit, before they fill the memory. Expanding counts again, since only that
 * knows what scripts give.
 */
export function refuseIfTooLarge(
  model: ModelDocument,
  { seed, path }: Pick<ScopeOptions, "seed" | "path">,
  findings: Findings,
): boolean {
  if (!makesCopies(model)) return false;
  const census = new Census(model);
  const scope = once(() => scopeOf(model, { seed: seed ?? model.settings?.seed, path }));
  census.count(model, scope, []);
  const { culprit } = census;
  if (culprit) findings.add({ path: culprit.address, address: culprit.address }, culprit.excess);
  return culprit !== undefined;
}
