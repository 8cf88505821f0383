/** Coefficients from the constant up, of a polynomial on [−1, 1]. */
export type Polynomial = readonly number[];

const HALVINGS = 50;

/** Chebyshev's points, on which interpolation is well conditioned, and the share of the interval that each stands for. */
export const NODES = [-1, -Math.SQRT1_2, 0, Math.SQRT1_2, 1];
export const NODE_SHARES = [1 / 30, 8 / 30, 12 / 30, 8 / 30, 1 / 30];

/** The quartic with these values at the `NODES`. */
export function quarticThrough([first, early, middle, late, last]: readonly number[]): Polynomial {
  const [outerEven, innerEven] = [(first + last) / 2 - middle, (early + late) / 2 - middle];
  const [outerOdd, innerOdd] = [(last - first) / 2, (late - early) * Math.SQRT1_2];
  const [cubic, quartic] = [2 * (outerOdd - innerOdd), 2 * outerEven - 4 * innerEven];
  return [middle, outerOdd - cubic, outerEven - quartic, cubic, quartic];
}

export function valueAt(polynomial: Polynomial, x: number): number {
  let value = 0;
  for (let power = polynomial.length - 1; power >= 0; power--) value = value * x + polynomial[power];
  return value;
}

/** From 0 to `x`. */
export function integralTo(polynomial: Polynomial, x: number): number {
  let value = 0;
  for (let power = polynomial.length - 1; power >= 0; power--) value = (value + polynomial[power] / (power + 1)) * x;
  return value;
}

export function meanOf(polynomial: Polynomial): number {
  return (integralTo(polynomial, 1) - integralTo(polynomial, -1)) / 2;
}

export function meanSquareOf(polynomial: Polynomial): number {
  let mean = 0;
  for (let i = 0; i < polynomial.length; i++)
    for (let j = i % 2; j < polynomial.length; j += 2) mean += (polynomial[i] * polynomial[j]) / (i + j + 1);
  // Products that overflow with both signs leave NaN, but a square is never negative.
  return Number.isNaN(mean) ? Infinity : mean;
}

/** Where it turns round, ascending. */
export function turnsOf(polynomial: Polynomial): number[] {
  return crossingsOf(
    polynomial.slice(1).map((coefficient, power) => coefficient * (power + 1)),
    0,
  );
}

/** Where it passes through a level, ascending. Between two turns it can do so only once. */
export function crossingsOf(polynomial: Polynomial, level: number): number[] {
  let reach = 0;
  for (let power = 1; power < polynomial.length; power++) reach += Math.abs(polynomial[power]);
  if (!(Math.abs(polynomial[0] - level) < reach)) return [];
  const ends = [-1, ...turnsOf(polynomial), 1];
  const isAbove = (x: number) => valueAt(polynomial, x) > level;
  const crossings: number[] = [];
  for (let arc = 1; arc < ends.length; arc++) {
    let [early, late] = [ends[arc - 1], ends[arc]];
    const startsAbove = isAbove(early);
    if (isAbove(late) === startsAbove) continue;
    for (let halving = 0; halving < HALVINGS; halving++) {
      const middle = (early + late) / 2;
      if (isAbove(middle) === startsAbove) early = middle;
      else late = middle;
    }
    crossings.push(late);
  }
  return crossings;
}
