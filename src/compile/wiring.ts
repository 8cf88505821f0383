import type { Ports } from "../blocks/define";
import type { Wire } from "../model/document";
import { splitWireEnd } from "../model/wire-ends";
import { quoteAll } from "../text/wording";
import type { Findings } from "./findings";
import { type Level, link, type Input, type Output, type Part, type Place } from "./netlist";

/** A block as the wires around it see it. */
export interface Terminal extends Place {
  /** Undefined if the block is so broken that its ports are unknown. */
  ports: Ports | undefined;
  /** One, or one for each copy. */
  members: (Part | Level)[];
  /** The inputs that each copy but the first gets from the one before. */
  chained?: ReadonlySet<number>;
  chain?: readonly string[];
}

type Side = "inputs" | "outputs";
const SIDES = ["outputs", "inputs"] as const;
const NOUNS = { inputs: "input", outputs: "output" } as const;
/** Up to this many ports, a search beats building a table. */
const FEW_PORTS = 16;

/** Joins the wires of one level to the ports of its members. */
export class Wiring {
  private readonly tables = new Map<Ports[Side], Map<string, number>>();

  constructor(
    private readonly level: Level,
    private readonly terminals: ReadonlyMap<string, Terminal>,
    private readonly findings: Findings,
    /** Counts connections, and says whether they are within the limit. */
    private readonly admit: (connections: number, place: Place) => boolean,
  ) {}

  join(wire: Wire): void {
    const from = this.find(wire, wire.from, "outputs");
    const to = this.find(wire, wire.to, "inputs");
    if (!to) return;
    const { members, chained } = to.terminal;
    const receivers = chained?.has(to.port) ? members.slice(0, 1) : members;
    if (!this.admit(receivers.length * (from?.terminal.members.length ?? 1), to.terminal)) return;
    for (const member of receivers) {
      const input = member.inputs[to.port];
      input.wireCount++;
      if (!from) input.isInDoubt = true;
      else for (const sender of from.terminal.members) this.connect(sender.outputs[from.port], input);
    }
  }

  /** Wires each copy to the next. */
  chain(terminal: Terminal): void {
    const { ports, members, chain: names = [] } = terminal;
    const chained = new Set<number>();
    terminal.chained = chained;
    for (let at = 0; ports && at < names.length; at += 2) {
      const [from, to] = SIDES.map((side, offset) => {
        const port = this.indexOf(ports[side], names[at + offset]);
        if (port >= 0) return port;
        const cure =
          ports[side].length > 0
            ? `Its ${side} are ${quoteAll(ports[side].map(({ name }) => name))}.`
            : `It has no ${side}.`;
        this.findings.add(terminal, {
          param: "chain",
          cause: `The chain needs an ${NOUNS[side]} "${names[at + offset]}", which the block lacks.`,
          cure,
        });
        return undefined;
      });
      if (from === undefined || to === undefined || !this.admit(members.length, terminal)) continue;
      chained.add(to);
      members.slice(1).forEach(({ inputs }, before) => {
        inputs[to].wireCount++;
        this.connect(members[before].outputs[from], inputs[to]);
      });
    }
  }

  private connect(from: Output, to: Input): void {
    link(from, to);
    this.level.connections.from.push(from);
    this.level.connections.to.push(to);
  }

  private indexOf(ports: Ports[Side], name: string): number {
    if (ports.length <= FEW_PORTS) return ports.findIndex((port) => port.name === name);
    let table = this.tables.get(ports);
    if (!table) this.tables.set(ports, (table = new Map(ports.map((port, index) => [port.name, index]))));
    return table.get(name) ?? -1;
  }

  private find(wire: Wire, end: string, side: Side): { terminal: Terminal; port: number } | undefined {
    let found: { terminal: Terminal; port: number } | undefined;
    for (const [id, name] of splitWireEnd(end)) {
      const terminal = this.terminals.get(id);
      const port = terminal?.ports ? this.indexOf(terminal.ports[side], name) : -1;
      if (!terminal || port < 0) continue;
      if (found) {
        this.report(terminal, wire, `The wire's end "${end}" could mean this block or another.`, "Rename one of them.");
        return undefined;
      }
      found = { terminal, port };
    }
    if (!found && !this.findings.isFull) this.explain(wire, end, side);
    return found;
  }

  private explain(wire: Wire, end: string, side: Side): void {
    const subject = `The wire from "${wire.from}" to "${wire.to}"`;
    const named = splitWireEnd(end).find(([id]) => this.terminals.has(id));
    const terminal = named && this.terminals.get(named[0]);
    if (named && terminal) {
      // A block of unknown ports has been reported itself.
      if (!terminal.ports || !terminal.members.every((member) => member.kind === "level" || member.isSound)) return;
      const names = terminal.ports[side].map(({ name }) => name);
      const isBackwards = this.indexOf(terminal.ports[side === "inputs" ? "outputs" : "inputs"], named[1]) >= 0;
      const choices = names.length > 0 ? `Its ${side} are ${quoteAll(names)}.` : `It has no ${side}.`;
      const cure = isBackwards ? "A wire goes from an output to an input." : choices;
      return this.report(
        terminal,
        wire,
        `${subject} needs an ${NOUNS[side]} "${named[1]}", which the block lacks.`,
        cure,
      );
    }
    const [id] = splitWireEnd(end)[0] ?? [end];
    const otherEnd = splitWireEnd(side === "inputs" ? wire.from : wire.to).find(([other]) => this.terminals.has(other));
    const place = (otherEnd && this.terminals.get(otherEnd[0])) ?? this.level;
    if (this.terminals.has(end))
      return this.report(place, wire, `${subject} names no port of "${end}".`, 'Write "block.port".');
    const cure = this.findings.suggest(id, this.terminals.keys()) ?? "Remove the wire, or add the block.";
    this.report(place, wire, `${subject} leads nowhere: there is no block "${id}".`, cure);
  }

  private report(place: Place, wire: Wire, cause: string, cure: string): void {
    this.findings.add(place, { cause, cure, wire: { ...wire, within: this.level.address } });
  }
}
