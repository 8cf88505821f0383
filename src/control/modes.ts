import { formatNumber } from "../text/quantities";
import { type Complex, eigenvalues } from "./eigenvalues";
import { applied, complement, dot, largest, mapped, type Matrix, norm, product, transposed } from "./matrix";
import { centred, inUnits, rateOf, reachUnits } from "./scaling";

/** A direction that is a smaller share than this of what it came from is rounding. */
const ROUNDING = 1e-12;

const part = (A: Matrix, states: number[]): Matrix => states.map((i) => states.map((j) => A[i][j]));

/** An orthonormal basis of the span of B, A B, A² B and so on. */
function reachableBasis(A: Matrix, B: Matrix): Matrix {
  const basis: Matrix = [];
  const waiting = transposed(B).map((direction) => ({ direction, size: largest(direction) }));
  for (const { direction, size } of waiting) {
    let rest = direction;
    // Gram-Schmidt is exact to rounding only the second time.
    for (const known of [...basis, ...basis]) {
      const share = dot(known, rest);
      rest = rest.map((entry, i) => entry - share * known[i]);
    }
    const length = Math.hypot(...rest);
    if (!(length > ROUNDING * size) || basis.length === A.length) continue;
    const found = rest.map((entry) => entry / length);
    basis.push(found);
    waiting.push({ direction: applied(A, found), size: norm(A) });
  }
  return basis;
}

/** The eigenvalues of A that no input through B moves. With Aᵀ and Cᵀ, those that C does not see. */
export function uncontrollableModes(A: Matrix, B: Matrix): Complex[] {
  const units = reachUnits(A, B, rateOf(centred(A)) || 1);
  const cutOff = [...units.keys()].filter((i) => units[i] === 0);
  const joined = [...units.keys()].filter((i) => units[i] > 0);
  const modes = cutOff.length > 0 ? eigenvalues(part(A, cutOff)) : [];
  if (joined.length === 0) return modes;
  const scaled = part(inUnits(A, units), joined);
  const inputs = mapped(B, (b, i) => b / units[i]).filter((_, i) => units[i] > 0);
  const hidden = complement(reachableBasis(centred(scaled), inputs), joined.length);
  return hidden.length === 0 ? modes : [...modes, ...eigenvalues(product(hidden, scaled, transposed(hidden)))];
}

/** A mode of A for a message, without the noise of its computation. */
export function describeMode(mode: Complex, A: Matrix): string {
  const noise = ROUNDING * rateOf(A);
  const [re, im] = mode.map((part) => (Math.abs(part) <= noise ? 0 : part));
  return formatNumber(re, 4) + (im === 0 ? "" : ` ± ${formatNumber(Math.abs(im), 4)}i`);
}
