import { SimulationError } from "../sim/devs/error";
import { didYouMean, quoteAll } from "../text/wording";
import type { Level, Netlist, Output, Part } from "./netlist";

export type Named = { kind: "outputs"; outputs: Output[] } | { kind: "log"; part: Part; name: string };

/** The outputs of blocks that an output stands for, through any subsystem borders. */
function originsOf(output: Output): Output[] {
  return output.kind === "border" ? output.part.inputs[0].sources.flatMap(originsOf) : [output];
}

/** Each way to cut a name in two at the mark. Ids may hold the mark themselves. */
function* cuts(name: string, mark: string): Generator<[string, string]> {
  for (let at = name.lastIndexOf(mark); at > 0; at = name.lastIndexOf(mark, at - 1))
    yield [name.slice(0, at), name.slice(at + 1)];
}

export function runsCode({ definition }: Part): boolean {
  return Object.values(definition.params).some(({ kind }) => kind === "code");
}

/** Finds outputs, "plant/tank.out", and logs, "cpu/error", by their paths. */
export class GlobalNames {
  private readonly blocks = new Map<string, Part | Level>();

  constructor({ top }: Netlist) {
    this.enter(top);
  }

  /** A name is tried from the asker's own subsystem outwards, so that each copy of a subsystem finds its own blocks. */
  find(name: string, asker: Part): Named {
    const fullNames: string[] = [];
    for (let level: Level | undefined = asker.level; level; level = level.parent)
      fullNames.push([...level.path, name].join("/"));
    // The global reading comes first: it means the same wherever the asker stands.
    for (const full of [name, ...fullNames]) {
      const found = this.output(full) ?? this.log(full);
      if (found) return found;
    }
    throw new SimulationError({
      cause: `There is no signal "${name}".`,
      cure: this.adviseOnOutput(name) ?? 'Name an output like "plant/tank.out", or a log like "cpu/error".',
    });
  }

  private enter(level: Level): void {
    for (const member of level.members) {
      this.blocks.set(member.path.join("/"), member);
      if (member.kind === "level") this.enter(member);
    }
  }

  output(name: string): Named | undefined {
    for (const [path, port] of cuts(name, ".")) {
      const output = this.blocks.get(path)?.outputs.find((candidate) => candidate.name === port);
      if (output) return { kind: "outputs", outputs: originsOf(output) };
    }
    return undefined;
  }

  log(name: string): Named | undefined {
    const found = this.owned(name, runsCode);
    return found && { kind: "log", ...found };
  }

  /** Something that a block's code makes, such as the task "cpu/control". */
  owned(name: string, canOwn: (part: Part) => boolean): { part: Part; name: string } | undefined {
    for (const [path, rest] of cuts(name, "/")) {
      const part = this.blocks.get(path);
      if (part?.kind === "part" && canOwn(part)) return { part, name: rest };
    }
    return undefined;
  }

  adviseOnOwner(name: string, canOwn: (part: Part) => boolean): string | undefined {
    const last = name.slice(name.lastIndexOf("/") + 1);
    const meant = [...this.blocks].flatMap(([path, block]) =>
      block.kind === "part" && canOwn(block) ? `${path}/${last}` : [],
    );
    return didYouMean(name, meant) ?? (meant.length > 0 ? `It could be ${quoteAll(meant, "or")}.` : undefined);
  }

  adviseOnOutput(name: string): string | undefined {
    const namesOf = ([path, { outputs }]: [string, Part | Level]) => outputs.map((output) => `${path}.${output.name}`);
    const meant = [...this.blocks].filter(([path]) => name === path || name.startsWith(`${path}.`)).flatMap(namesOf);
    return meant.length > 0
      ? `That block has ${quoteAll(meant)}.`
      : didYouMean(name, [...this.blocks].flatMap(namesOf));
  }
}
