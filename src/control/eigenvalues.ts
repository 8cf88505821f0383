import { dot, largest, mapped, type Matrix, nearestPowerOfTwo, norm } from "./matrix";
import { balancingUnits, inUnits } from "./scaling";

// The QR algorithm with Francis's double shift. ml-matrix has one too, but it never returns for some matrices, such as
// [[-1, -1, 0, 0], [0, 0, -1, 0], [0, 1, 0, 1], [0, 0, -1, 0]], and that would freeze the page.

export type Complex = [re: number, im: number];

const STEPS_BETWEEN_NUDGES = 10;

/** Reflects the coordinates from `first` on, on both sides of H, so that `x` turns into a multiple of the first. */
function reflect(H: Matrix, x: number[], first: number): void {
  if (largest(x.slice(1)) === 0) return;
  const size = largest(x);
  const v = x.map((entry) => entry / size);
  v[0] += (v[0] < 0 ? -1 : 1) * Math.sqrt(dot(v, v));
  const weight = 2 / dot(v, v);
  for (let j = 0; j < H.length; j++) {
    const share = weight * v.reduce((sum, entry, k) => sum + entry * H[first + k][j], 0);
    v.forEach((entry, k) => (H[first + k][j] -= share * entry));
  }
  for (const row of H) {
    const share = weight * v.reduce((sum, entry, k) => sum + entry * row[first + k], 0);
    v.forEach((entry, k) => (row[first + k] -= share * entry));
  }
}

/** Makes H zero below its subdiagonal, where it reaches `depth` below the diagonal at most. */
function toHessenberg(H: Matrix, depth: number): void {
  for (let j = 0; j < H.length - 2; j++) {
    const rows = H.slice(j + 1, j + 1 + depth);
    const column = rows.map((row) => row[j]);
    reflect(H, column, j + 1);
    for (const row of rows.slice(1)) row[j] = 0;
  }
}

const corner = (H: Matrix, from: number, to = H.length): Matrix => H.slice(from, to).map((row) => row.slice(from, to));

function ofTwoByTwo([[a, b], [c, d]]: Matrix): Complex[] {
  const half = (a - d) / 2;
  const discriminant = half * half + b * c;
  const root = Math.sqrt(Math.abs(discriminant));
  if (discriminant < 0) return [-root, root].map((im) => [d + half, im]);
  const far = half + (half < 0 ? -root : root);
  return [d + far, far === 0 ? d : d - (b * c) / far].map((re) => [re, 0]);
}

function ofHessenberg(H: Matrix): Complex[] {
  const n = H.length;
  if (n <= 2) return n === 1 ? [[H[0][0], 0]] : ofTwoByTwo(H);
  for (let step = 1; ; step++) {
    // The tolerance doubles with each nudge, so the loop ends for every matrix.
    const nudges = Math.floor(step / STEPS_BETWEEN_NUDGES);
    const tolerance = Number.EPSILON * 2 ** nudges;
    for (let i = n - 1; i > 0; i--) {
      const beside = (nudges < 3 && Math.abs(H[i][i]) + Math.abs(H[i - 1][i - 1])) || norm(H);
      if (Math.abs(H[i][i - 1]) > tolerance * beside) continue;
      return [...ofHessenberg(corner(H, 0, i)), ...ofHessenberg(corner(H, i))];
    }
    const shifts = ofTwoByTwo(corner(H, n - 2));
    // Of two real shifts, twice the one nearer the corner: a pair such as ±1 may favour no eigenvalue.
    const [near, im] = shifts[1];
    const nudge = step % STEPS_BETWEEN_NUDGES === 0 ? Math.abs(H[n - 1][n - 2]) + Math.abs(H[n - 2][n - 3]) : 0;
    const re = near + nudge * Math.cos(nudges);
    const [first, second] = [H[0][0] - re, H[1][1] - re];
    reflect(H, [first * first + im * im + H[0][1] * H[1][0], H[1][0] * (first + second), H[1][0] * H[2][1]], 0);
    toHessenberg(H, 3);
  }
}

/** By real part, then by imaginary part. */
export function eigenvalues(A: Matrix): Complex[] {
  const balanced = inUnits(A, balancingUnits(A));
  const size = nearestPowerOfTwo(norm(balanced) / 2);
  const H = mapped(balanced, (entry) => entry / size);
  toHessenberg(H, H.length);
  return ofHessenberg(H)
    .map(([re, im]): Complex => [re * size + 0, im * size])
    .sort((a, b) => a[0] - b[0] || a[1] - b[1]);
}
