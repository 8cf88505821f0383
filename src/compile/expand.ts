import type { BlockDefinition, InputPort, OutputPort } from "../blocks/define";
import { BLOCKS } from "../blocks/registry";
import type { Block, Diagram, ModelDocument } from "../model/document";
import { LIMITS } from "../model/limits";
import type { ParameterScope, ScopeOptions } from "../model/parameters";
import { KNOWN_FIELDS } from "../model/schema";
import { didYouMean, quoteAll } from "../text/wording";
import { refuseIfTooLarge } from "./census";
import { refuseMisplacedFields, warnOfMisspelling } from "./fields";
import type { Findings } from "./findings";
import { type Input, type Level, type Netlist, type Output, type Part, type Place, NONE } from "./netlist";
import { type ParamsRead, readParams } from "./read-params";
import { Sharing } from "./sharing";
import { excessOf, noSize, type Size } from "./size";
import { contentsOf, portsOf, scopeInside, scopeOf, type Use, useOf } from "./subsystems";
import { type Terminal, Wiring } from "./wiring";

/** Unlike a spread, `concat` reserves no room to grow. */
const childPath = (path: readonly string[], id: string) => path.concat(id);

function newLevel({ path, address }: Place, parent: Level | undefined): Level {
  const connections = { from: [], to: [] };
  return { kind: "level", path, address, parent, members: [], connections, inputs: [], outputs: [] };
}

function newInput(part: Part, { name, kind }: InputPort, index: number): Input {
  return {
    name,
    kind,
    part,
    index,
    sources: NONE,
    wireCount: 0,
    isInDoubt: false,
    leadsToEvent: false,
    leadsToSignal: undefined,
  };
}

function newOutput(part: Part, { name, kind }: OutputPort, index: number): Output {
  return { name, kind, part, index, targets: NONE, carriesEvents: kind === "event", width: 0, terms: undefined };
}

function newPart(
  { path, address }: Place,
  level: Level,
  definition: BlockDefinition,
  read: ParamsRead,
  { scope, isTunable, ports }: Pick<Part, "scope" | "isTunable" | "ports">,
): Part {
  const { values: params, isSound, unknown } = read;
  const part: Part = {
    kind: "part",
    path,
    address,
    level,
    definition,
    params,
    isSound,
    unknown,
    scope,
    isTunable,
    followsTuning: isTunable && (definition.follows?.(params).length ?? 0) > 0,
    ports,
    inputs: NONE,
    outputs: NONE,
    borderIndex: -1,
    states: NONE,
    companions: NONE,
  };
  part.inputs = ports.inputs.map((port, index) => newInput(part, port, index));
  part.outputs = ports.outputs.map((port, index) => newOutput(part, port, index));

  const border = { name: path[path.length - 1], kind: "border" } as const;
  if (definition.type === "inport") {
    part.inputs = [newInput(part, border, 0)];
    part.borderIndex = level.inputs.push(part.inputs[0]) - 1;
  } else if (definition.type === "outport") {
    part.outputs = [newOutput(part, border, 0)];
    part.borderIndex = level.outputs.push(part.outputs[0]) - 1;
  }
  return part;
}

class Expansion {
  readonly parts: Part[] = [];
  readonly scripts: Netlist["scripts"][number][] = [];
  private readonly sharing = new Sharing();
  private readonly size = noSize();
  private isTooLarge = false;
  /** The definitions that are being written out, outermost first. */
  private readonly open: (string | undefined)[] = [];

  constructor(
    private readonly model: ModelDocument,
    private readonly findings: Findings,
  ) {}

  fill(level: Level, diagram: Diagram, scope: ParameterScope): void {
    for (const found of scope.problems) this.findings.add(level, found);
    for (const file of diagram.setup ?? []) this.scripts.push({ level, file });
    const terminals = new Map<string, Terminal>();
    const idsOfCopies = new Set<string>();
    for (const block of diagram.blocks ?? []) {
      const path = childPath(level.path, block.id);
      const place = { path, address: level.address === level.path ? path : childPath(level.address, block.id) };
      const terminal = this.expandBlock(block, place, level, scope) ?? { ...place, ports: undefined, members: [] };
      const refuseIfTaken = (id: string) => {
        if (!terminals.has(id) && !idsOfCopies.has(id)) return;
        this.findings.add(place, {
          cause: `Two blocks have the id "${id}"${terminals.has(block.id) ? "" : ", one of them a numbered copy"}.`,
          cure: "Rename one of the duplicates.",
        });
      };
      refuseIfTaken(block.id);
      for (const member of terminal.members) {
        if (member.path === path) continue;
        refuseIfTaken(member.path[level.path.length]);
        idsOfCopies.add(member.path[level.path.length]);
      }
      terminals.set(block.id, terminal);
    }
    for (const { members } of this.inSelectOrder(level, terminals, diagram.select ?? []))
      for (const member of members) level.members.push(member);
    const wiring = new Wiring(level, terminals, this.findings, (wires, place) => this.admit("wires", wires, place));
    for (const terminal of terminals.values()) if (terminal.chain?.length) wiring.chain(terminal);
    for (const wire of diagram.wires ?? []) wiring.join(wire);
  }

  private inSelectOrder(level: Level, terminals: Map<string, Terminal>, select: readonly string[]): Iterable<Terminal> {
    if (select.length === 0) return terminals.values();
    const first = select.flatMap((id) => {
      const terminal = terminals.get(id);
      if (terminal) return [terminal];
      const cure = this.findings.suggest(id, terminals.keys()) ?? "Remove it from the list.";
      this.findings.add(level, { cause: `"select" names the block "${id}", which does not exist.`, cure });
      return [];
    });
    return new Set([...first, ...terminals.values()]);
  }

  /** Undefined if the block is so broken that its ports are unknown. */
  private expandBlock(block: Block, place: Place, level: Level, scope: ParameterScope): Terminal | undefined {
    const definition = BLOCKS.get(block.type);
    if (!definition) {
      const cure =
        didYouMean(block.type, BLOCKS.keys()) ?? `The types are ${quoteAll(BLOCKS.keys(), "and", Infinity)}.`;
      this.findings.add(place, { cause: `There is no block of type "${block.type}".`, cure });
      return undefined;
    }
    warnOfMisspelling(block, KNOWN_FIELDS.block, place, this.findings);
    refuseMisplacedFields(block, definition, place, this.findings);
    const { result: read, isTunable } = scope.tracing(() =>
      readParams(definition, block.params, scope.ofBlock(block.id)),
    );
    for (const complaint of read.complaints) this.findings.complain(place, complaint);
    if (block.type === "subsystem")
      return read.isSound ? this.expandSubsystem(block, useOf(read.values), place, level, scope) : undefined;
    if (!this.admit("blocks", 1, place)) return undefined;
    const ports = this.sharing.portsFor(definition, read.values);
    if (!this.admit("ports", ports.inputs.length + ports.outputs.length, place)) return undefined;
    const part = newPart(place, level, definition, read, { scope, isTunable, ports });
    this.parts.push(part);
    return { path: place.path, address: place.address, ports: part.ports, members: [part] };
  }

  private expandSubsystem(
    block: Block,
    use: Use,
    place: Place,
    level: Level,
    scope: ParameterScope,
  ): Terminal | undefined {
    const contents = contentsOf(this.model, block, use);
    if (!this.checkUse(block, use, contents, place) || !this.admit("blocks", use.count ?? 1, place)) return undefined;
    const members: Level[] = [];
    this.open.push(use.definition);
    for (let index = 1; index <= (use.count ?? 1) && !this.isTooLarge; index++) {
      const path = use.count === undefined ? place.path : childPath(level.path, `${block.id}${index}`);
      const inner = newLevel({ path, address: place.address }, level);
      this.fill(inner, contents, scopeInside(block, contents, scope, use, index));
      members.push(inner);
    }
    this.open.pop();
    return this.isTooLarge ? undefined : { ...place, ports: portsOf(contents), members, chain: use.chain };
  }

  private checkUse(
    block: Block,
    { definition }: Use,
    contents: Diagram | undefined,
    place: Place,
  ): contents is Diagram {
    const refuse = (cause: string, cure: string) => {
      this.findings.add(place, { param: "definition", cause, cure });
      return false;
    };
    if (place.path.length > LIMITS.nesting) {
      return refuse(`Subsystems are nested over ${LIMITS.nesting} deep.`, "Flatten some of them.");
    }
    if (definition === undefined) return true;
    if (!contents) {
      const cure = didYouMean(definition, Object.keys(this.model.definitions ?? {})) ?? 'Add it to "definitions".';
      return refuse(`There is no definition "${definition}".`, cure);
    }
    if (this.open.includes(definition))
      return refuse(`The definition "${definition}" contains itself.`, "Remove this use of it.");
    if (block.blocks?.length || block.wires?.length || block.select?.length || block.setup?.length)
      return refuse("The subsystem has both a definition and contents of its own.", "Keep one of the two.");
    const declared = Object.keys(contents.parameters ?? {});
    for (const parameter of Object.keys(block.parameters ?? {}).filter((name) => !declared.includes(name))) {
      const cure = didYouMean(parameter, declared) ?? "Give it a default among the definition's parameters.";
      this.findings.add(place, {
        parameter,
        cause: `The definition "${definition}" has no parameter "${parameter}".`,
        cure,
      });
    }
    return true;
  }

  private admit(things: keyof Size, count: number, place: Place): boolean {
    if (this.isTooLarge) return false;
    this.size[things] += count;
    const excess = excessOf(this.size);
    if (excess) this.findings.add(place, excess);
    this.isTooLarge = excess !== undefined;
    return !excess;
  }
}

function warnOfStraySliders({ sliders = {}, parameters = {} }: ModelDocument, top: Level, findings: Findings): void {
  for (const name of Object.keys(sliders).filter((name) => !Object.hasOwn(parameters, name))) {
    findings.add(top, {
      severity: "warning",
      cause: `There is a slider for "${name}", but no such parameter.`,
      cure: didYouMean(name, Object.keys(parameters)) ?? 'Remove it from "sliders".',
    });
  }
}

/** Writes out a model's subsystems and copies, evaluates its params, and joins its wires. */
export function expand(model: ModelDocument, findings: Findings, options: Omit<ScopeOptions, "setup"> = {}): Netlist {
  const path: string[] = [];
  const top = newLevel({ path, address: path }, undefined);
  warnOfMisspelling(model, KNOWN_FIELDS.model, top, findings);
  warnOfMisspelling(model.settings ?? {}, KNOWN_FIELDS.settings, top, findings);
  warnOfStraySliders(model, top, findings);
  const expansion = new Expansion(model, findings);
  const scope = scopeOf(model, options);
  expansion.fill(top, refuseIfTooLarge(model, options, findings) ? {} : model, scope);
  return {
    top,
    scope,
    parts: expansion.parts,
    networks: [],
    scripts: expansion.scripts,
    hasUnknowns: scope.hasUnknowns,
  };
}
