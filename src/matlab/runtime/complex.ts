export type Complex = readonly [real: number, imaginary: number];

const MOST_MULTIPLIED = 1024;

export function times([a, b]: Complex, [c, d]: Complex): Complex {
  // A real factor must not meet an infinite one with its zero.
  if (b === 0) return [a * c, d === 0 ? 0 : a * d];
  return d === 0 ? [a * c, b * c] : [a * c - b * d, a * d + b * c];
}

/** Smith's method, which does not overflow on the way. */
export function divide([a, b]: Complex, [c, d]: Complex): Complex {
  if (d === 0) return [a / c, b === 0 ? 0 : b / c];
  if (Math.abs(c) < Math.abs(d)) return divide([b, -a], [d, -c]);
  const ratio = d / c;
  return [(a + b * ratio) / (c + d * ratio), (b - a * ratio) / (c + d * ratio)];
}

/** JavaScript has NaN for 1 ^ NaN and for ±1 ^ ±Inf. */
export function realPower(base: number, exponent: number): number {
  if (exponent === 2) return base * base;
  return base === 1 || (base === -1 && Math.abs(exponent) === Infinity) ? 1 : Math.pow(base, exponent);
}

export function hasRealPower(base: number, exponent: number): boolean {
  return !(base < 0) || Number.isInteger(exponent) || !Number.isFinite(exponent);
}

export function power(base: Complex, [c, d]: Complex): Complex {
  const [a, b] = base;
  if (b === 0 && d === 0 && hasRealPower(a, c)) return [realPower(a, c), 0];
  if (d === 0 && Number.isInteger(c) && Math.abs(c) <= MOST_MULTIPLIED) {
    let product: Complex = [1, 0];
    for (let left = Math.abs(c), square = base; left > 0; left >>= 1, square = times(square, square))
      if (left & 1) product = times(product, square);
    return c < 0 ? divide([1, 0], product) : product;
  }
  if (a === 0 && b === 0) return c > 0 ? [0, 0] : [NaN, NaN];
  const [logarithm, angle] = times([Math.log(Math.hypot(a, b)), Math.atan2(b, a)], [c, d]);
  return [Math.exp(logarithm) * Math.cos(angle), Math.exp(logarithm) * Math.sin(angle)];
}
