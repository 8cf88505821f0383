import type { Complaint } from "../define";

const MOST_LINKS = 4;
/** A table for more is too large to be written into the model by a click. */
const MOST_IN_A_FIX = 32;

const complaint = (cause: string, cure: string): Complaint => ({ param: "nodeGraph", cause, cure });

function lineOf(nodes: number): Complaint["fix"] {
  const hopsFrom = (from: number) => Array.from({ length: nodes }, (_, to) => from + 1 + Math.sign(to - from));
  return nodes > MOST_IN_A_FIX
    ? undefined
    : { label: "Join the nodes in a line", value: Array.from({ length: nodes }, (_, from) => hopsFrom(from)) };
}

function checkRow(row: readonly number[], node: number): Complaint | undefined {
  const stranger = row.find((next) => next > row.length);
  if (stranger !== undefined)
    return complaint(
      `Row ${node} of "nodeGraph" names node ${stranger}, which does not exist.`,
      `Use the nodes 1 to ${row.length}.`,
    );
  if (row[node - 1] !== node)
    return complaint(
      `Row ${node} of "nodeGraph" has ${row[node - 1]} in column ${node}.`,
      "The diagonal must hold each node's own number.",
    );
  const links = new Set([0, ...row]).size - 2;
  return links > MOST_LINKS
    ? complaint(
        `In "nodeGraph", node ${node} has ${links} neighbours.`,
        `A switch has ${MOST_LINKS} ports: forward through other nodes.`,
      )
    : undefined;
}

function checkRoutesTo(goal: number, graph: readonly (readonly number[])[]): Complaint | undefined {
  /** By node: the start of the first walk that came by. Earlier walks have all arrived. */
  const walks = new Map([[goal, 0]]);
  for (let start = 1; start <= graph.length; start++) {
    let node = start;
    for (; node !== 0 && !walks.has(node); node = graph[node - 1][goal - 1]) walks.set(node, start);
    if (node !== 0 && walks.get(node) !== start) continue;
    const fate = node === 0 ? "comes to a 0" : "goes round in a circle";
    const cause = `By "nodeGraph", a message from node ${start} to node ${goal} ${fate}.`;
    return { ...complaint(cause, `Correct column ${goal}, or send no NRT message that way.`), severity: "warning" };
  }
  return undefined;
}

/** PROFINET's table of next hops should lead from every node to every other. A route that nobody takes may be missing. */
export function checkNodeGraph(
  graph: readonly (readonly number[])[] | undefined,
  nodes: number,
): Complaint | undefined {
  if (graph?.length !== nodes || graph[0].length !== nodes) {
    const cure = "Row a and column b hold the node to which a forwards a message for b.";
    return { ...complaint(`PROFINET needs a "nodeGraph" of ${nodes} × ${nodes}.`, cure), fix: lineOf(nodes) };
  }
  let found: Complaint | undefined;
  for (let node = 1; node <= nodes; node++) found ??= checkRow(graph[node - 1], node);
  for (let node = 1; node <= nodes; node++) found ??= checkRoutesTo(node, graph);
  return found;
}
