import type { State, Term } from "../blocks/terms";
import type { Level, Netlist, Part } from "./netlist";
import { coneOf } from "./signals";

/** States that must be solved together, in the order of the file. */
export interface System {
  members: { state: State; part: Part }[];
  /** The members' nearest common ancestor. */
  level: Level;
}

function commonLevel(a: Level, b: Level): Level {
  while (a !== b) {
    if (a.path.length >= b.path.length) a = a.parent ?? a;
    else b = b.parent ?? b;
  }
  return a;
}

/** Two states share a system only if one's derivative depends on the other: a common clock or a scope merges nothing. */
export function partition({ parts }: Netlist): System[] {
  const members = parts.flatMap((part) => part.states.map((state) => ({ state, part })));
  // Union–find over the states, and over the terms between them that depend on any.
  const leaders = new Map<Term, Term>(members.map(({ state }) => [state, state]));
  function find(term: Term): Term {
    for (let up = leaders.get(term); up && up !== term; up = leaders.get(term)) {
      const next = leaders.get(up) ?? up;
      leaders.set(term, next);
      term = next;
    }
    return term;
  }
  function unite(term: Term, argument: Term): void {
    if (leaders.has(argument)) leaders.set(find(term), find(argument));
  }
  for (const term of coneOf(members.map(({ state }) => state.rate))) {
    for (const argument of term.args) unite(term, argument);
  }
  for (const { state } of members) unite(state, state.rate);

  const systems = new Map<Term, System>();
  for (const member of members) {
    const leader = find(member.state);
    const system = systems.get(leader) ?? { members: [], level: member.part.level };
    systems.set(leader, system);
    system.members.push(member);
    system.level = commonLevel(system.level, member.part.level);
  }
  return [...systems.values()];
}
