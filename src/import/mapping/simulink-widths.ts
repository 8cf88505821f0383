// The widths of a function's outputs, found by calling it. The run checks them at each call.
import { asMatrix, matrixOf, type Value } from "../../matlab/values";
import type { Reading } from "./mapping";

/** The results, or why there are none. */
export type Trial = (inputs: Value[]) => readonly Value[] | string;

const WIDEST = 16;
const MOST_TRIALS = 400;

/** Lists of `count` widths that add up to `total`. */
function* widthsAddingTo(total: number, count: number): Generator<number[]> {
  if (count === 0 && total === 0) yield [];
  for (let first = 1; count > 0 && first <= Math.min(WIDEST, total - count + 1); first++)
    for (const rest of widthsAddingTo(total - first, count - 1)) yield [first, ...rest];
}

/** First those in which all inputs, or all but scalars, are equally wide. Then any, the narrowest first. */
function* candidates(count: number): Generator<number[]> {
  const all = (widthOf: (port: number) => number) => Array.from({ length: count }, (_, port) => widthOf(port));
  for (let width = 1; width <= (count === 0 ? 1 : WIDEST); width++) {
    yield all(() => width);
    for (let wide = 0; width > 1 && count > 1 && wide < count; wide++) yield all((port) => (port === wide ? width : 1));
  }
  for (let total = count + 2; count > 1 && total <= count * WIDEST; total++) yield* widthsAddingTo(total, count);
}

/** Undefined unless all are vectors. */
function widthsOf(results: readonly Value[]): number[] | undefined {
  const widths = results
    .map(asMatrix)
    .map((matrix) => (matrix && Math.min(matrix.rows, matrix.columns) === 1 ? matrix.real.length : 0));
  return widths.includes(0) ? undefined : widths;
}

/** Each output's width, or 0 if it is that of the widest input. `known` has the inputs' widths, where they are known. */
export function widthsByTrial(reading: Reading, trial: Trial, known: readonly (number | undefined)[]): number[] {
  const fits: { widest: number; outputs: number[] }[] = [];
  let fault = "";
  let trials = 0;
  for (const unknown of candidates(known.filter((width) => width === undefined).length)) {
    if (++trials > MOST_TRIALS) break;
    const widths = known.map((width) => width ?? unknown.shift() ?? 1);
    const results = trial(widths.map((width) => matrixOf(width, 1, new Float64Array(width).fill(1))));
    const outputs = typeof results === "string" ? undefined : widthsOf(results);
    if (outputs) fits.push({ widest: Math.max(1, ...widths), outputs });
    else fault ||= typeof results === "string" ? results : "A result is no number or vector, as a signal must be.";
  }
  if (fits.length === 0)
    reading.refuse(
      `Its function fails on inputs of ones, of any width. ${fault}`,
      "Mend the code, or use a formula block.",
    );
  // A scalar fits nearly anything, as in K*x, so a vector that fits says more.
  const telling = fits.find(({ widest }) => widest > 1) ?? fits[0];
  return telling.outputs.map((width, port) => {
    if (fits.every(({ outputs }) => outputs[port] === width)) return width;
    if (fits.every(({ outputs, widest }) => outputs[port] === widest)) return 0;
    const chosen = width === telling.widest ? 0 : width;
    reading.notice(
      `The width of its output ${port + 1} depends on those of its inputs. It is taken to be ${chosen || "that of the widest"}.`,
      'If it is not, the run stops at once and says what to set "widths" to.',
    );
    return chosen;
  });
}
