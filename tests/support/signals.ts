import { block, finish, model, simulate } from "./simulate";

/** A formula of time alone, as a smooth source. */
export const source = (id, formula) => block(id, "formula", { inputs: [], formula });

/** Blocks in a row, each `out` wired to the next `in`. */
export function inSeries(...blocks) {
  return { blocks, wires: blocks.slice(1).map(({ id }, index) => `${blocks[index].id}.out > ${id}.in`) };
}

function withScope({ blocks, wires = [], sampleTime = undefined, ...rest }, outputs) {
  return model({
    ...rest,
    blocks: [...blocks, block("scope", "scope", { inputs: outputs.length, sampleTime })],
    wires: [...wires, ...outputs.map((output, index) => `${output} > scope.in${index + 1}`)],
  });
}

/** The rows of a scope on these outputs. */
export const rowsOf = (parts, ...outputs) => finish(withScope(parts, outputs)).signals.scope;

export const attempt = (parts, ...outputs) => simulate(withScope(parts, outputs));

export const worstError = (rows, exact, column = 1) =>
  rows.reduce((worst, row) => Math.max(worst, Math.abs(row[column] - exact(row[0]))), 0);

export const solversOf = ({ atomics }) =>
  atomics.filter(({ role }) => role === "solver").map((solver) => solver.inspect());
