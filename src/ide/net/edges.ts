import type { NetState, ObjectState } from "../../run/net/history";

export interface Edge {
  from: number;
  to: number;
  /** `to` read `from` in its latest evaluation, or only in an earlier one; or the process `from` has set `to`. */
  kind: "reads" | "read" | "sets";
}

export interface Excerpt {
  objects: ObjectState[];
  edges: Edge[];
}

/** A layout's time grows fast with its edges. */
const EDGES_PER_OBJECT = 2.5;
/** An object with more edges is near to so many others that it says nothing of what is near. */
const HUB_EDGES = 12;

export function edgesOf({ objects }: NetState): Edge[] {
  const edges: Edge[] = [];
  for (const { id, inputs, written } of objects.values()) {
    for (const [from, isPresent] of inputs) edges.push({ from, to: id, kind: isPresent ? "reads" : "read" });
    for (const to of written) edges.push({ from: id, to, kind: "sets" });
  }
  return edges.filter(({ from, to }) => objects.has(from) && objects.has(to));
}

/** The whole net if it is small. Otherwise the objects nearest to `centre`, or to the first ones. */
export function excerptOf(state: NetState, edges: readonly Edge[], most: number, centre?: number): Excerpt {
  const neighbours = new Map([...state.objects.keys()].map((id) => [id, [] as number[]]));
  for (const { from, to } of edges) {
    neighbours.get(from)?.push(to);
    neighbours.get(to)?.push(from);
  }
  const taken = new Set<number>();
  let edgeCount = 0;
  const isFull = () => taken.size >= most || edgeCount >= EDGES_PER_OBJECT * most;
  const seeds = centre !== undefined && neighbours.has(centre) ? [centre, ...neighbours.keys()] : neighbours.keys();
  for (const seed of seeds) {
    // A set is walked in the order of insertion, so this is breadth first.
    const reached = new Set([seed]);
    for (const id of reached) {
      if (isFull()) break;
      if (taken.has(id)) continue;
      taken.add(id);
      const around = neighbours.get(id) ?? [];
      for (const next of around) {
        if (taken.has(next)) edgeCount++;
        else if (id === seed || around.length <= HUB_EDGES) reached.add(next);
      }
    }
  }
  return {
    objects: [...state.objects.values()].filter(({ id }) => taken.has(id)),
    edges: edges.filter(({ from, to }) => taken.has(from) && taken.has(to)),
  };
}
