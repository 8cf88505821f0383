import type { Findings } from "./findings";
import type { Level, Netlist, Part } from "./netlist";

const nameOf = ({ path }: Part) => `"${path.join("/")}"`;
const idOf = ({ address }: Part | Level) => address[address.length - 1];

/** A level's members by their ids in the document, which numbered copies share. */
type Siblings = Map<string, (Part | Level)[]>;

function siblingsIn({ members }: Level): Siblings {
  const siblings: Siblings = new Map();
  for (const member of members) if (!siblings.get(idOf(member))?.push(member)) siblings.set(idOf(member), [member]);
  return siblings;
}

/** The blocks and subsystems that a `position` block is for. */
function subjectsOf(position: Part, known: Map<Level, Siblings>, findings: Findings): (Part | Level)[] {
  const { level, params } = position;
  if (typeof params.block !== "string") return [level];
  const siblings = known.get(level) ?? siblingsIn(level);
  known.set(level, siblings);
  const named = siblings.get(params.block);
  if (named) return named;
  findings.add(position, {
    param: "block",
    cause: `There is no block "${params.block}" beside it.`,
    cure: findings.suggest(params.block, siblings.keys()) ?? "Name a kernel, a send or receive block, or a subsystem.",
  });
  return [];
}

/** Gives each radio and ultrasound node the nearest `position` block that is for its block or a subsystem around that. */
export function placeNodes({ parts, networks }: Netlist, findings: Findings): void {
  const reportTwo = (first: Part, second: Part, subject: string) =>
    findings.add(second, {
      cause: `${nameOf(first)} and ${nameOf(second)} both place ${subject}.`,
      cure: 'Name the block that each is for in its "block", or put each node in a subsystem of its own.',
    });
  const siblings = new Map<Level, Siblings>();
  const placers = new Map<Part | Level, Part>();
  const rivals = new Map<Part, Part>();
  for (const position of parts.filter(({ definition, isSound }) => definition.placesNodes && isSound)) {
    for (const subject of subjectsOf(position, siblings, findings)) {
      const first = placers.get(subject);
      // Two bodies may share a subsystem that has no nodes.
      if (!first) placers.set(subject, position);
      else if (first.definition.type === "position" || position.definition.type === "position")
        reportTwo(first, position, "the same blocks");
      else rivals.set(first, position);
    }
  }
  const unused = new Set([...placers.values()].filter(({ definition }) => definition.type === "position"));
  for (const { kind, number, stations, positions } of networks) {
    for (const { part, node } of kind === "wired" ? [] : [...stations.values()].flat()) {
      let position = placers.get(part);
      for (let level: Level | undefined = part.level; level && !position; level = level.parent)
        position = placers.get(level);
      if (!position) continue;
      unused.delete(position);
      const rival = rivals.get(position);
      if (rival) reportTwo(position, rival, "the same blocks");
      const first = positions.get(node) ?? position;
      if (first === position) positions.set(node, position);
      else reportTwo(first, position, `node ${node} of network ${number}`);
    }
  }
  for (const position of findings.hasErrors ? [] : unused) {
    findings.add(position, {
      severity: "warning",
      cause: "It places no node: no block that it is for is on a radio or ultrasound network.",
      cure: "Put it beside such a block, in that node's subsystem.",
    });
  }
}
