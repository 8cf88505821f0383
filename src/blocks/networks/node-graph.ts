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
  const stranger = row.find((next) => next < 1 || next > row.length);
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
  const links = new Set(row).size - 1;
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
    for (; !walks.has(node); node = graph[node - 1][goal - 1]) walks.set(node, start);
    if (walks.get(node) === start) {
      return complaint(
        `By "nodeGraph", a message from node ${start} to node ${goal} goes round in a circle.`,
        `Correct column ${goal}.`,
      );
    }
  }
  return undefined;
}

/** PROFINET's table of next hops must lead from every node to every other. */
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
