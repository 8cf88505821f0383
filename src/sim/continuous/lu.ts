/** Solves square linear systems by elimination with row pivoting. It skips zeros, so a banded matrix is cheap. */
export class Lu {
  /** By rows. Fill it, then call `factor`, which overwrites it. */
  readonly matrix: Float64Array;
  private readonly pivots: Int32Array;

  constructor(private readonly size: number) {
    this.matrix = new Float64Array(size * size);
    this.pivots = new Int32Array(size);
  }

  /** False if the matrix is singular or not finite. */
  factor(): boolean {
    const { matrix: a, size: n } = this;
    for (let k = 0; k < n; k++) {
      let best = k;
      for (let i = k + 1; i < n; i++) if (Math.abs(a[i * n + k]) > Math.abs(a[best * n + k])) best = i;
      this.pivots[k] = best;
      const pivot = a[best * n + k];
      if (pivot === 0 || !Number.isFinite(pivot)) return false;
      if (best !== k) this.swapRows(k, best);
      let last = n - 1;
      while (a[k * n + last] === 0) last--;
      for (let i = k + 1; i < n; i++) {
        if (a[i * n + k] === 0) continue;
        const factor = (a[i * n + k] /= pivot);
        for (let j = k + 1; j <= last; j++) a[i * n + j] -= factor * a[k * n + j];
      }
    }
    return true;
  }

  /** Replaces the right-hand side with the solution. */
  solve(b: Float64Array): void {
    const { matrix: a, size: n, pivots } = this;
    for (let i = 0; i < n; i++) {
      let sum = b[pivots[i]];
      b[pivots[i]] = b[i];
      for (let j = 0; j < i; j++) sum -= a[i * n + j] * b[j];
      b[i] = sum;
    }
    for (let i = n - 1; i >= 0; i--) {
      let sum = b[i];
      for (let j = i + 1; j < n; j++) sum -= a[i * n + j] * b[j];
      b[i] = sum / a[i * n + i];
    }
  }

  private swapRows(first: number, second: number): void {
    const { matrix: a, size: n } = this;
    for (let j = 0; j < n; j++) {
      const kept = a[first * n + j];
      a[first * n + j] = a[second * n + j];
      a[second * n + j] = kept;
    }
  }
}
