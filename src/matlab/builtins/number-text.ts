// Numbers as C's printf writes them, without a sign.

const MOST_DIGITS = 100;

/** JavaScript rounds an exact half up, and C to the even digit. */
function rounded(write: (decimals: number) => string, decimals: number): string {
  if (decimals >= MOST_DIGITS) return write(MOST_DIGITS);
  const longer = write(decimals + 1);
  const half = /^(.*[02468])\.?5(e.*)?$/;
  const isExactHalf = half.test(longer) && write(MOST_DIGITS).replace(/0+(e.*)?$/, "$1") === longer;
  return isExactHalf ? longer.replace(half, "$1$2") : write(decimals);
}

export function fixed(size: number, decimals: number): string {
  if (size < 1e21) return rounded((count) => size.toFixed(count), decimals);
  return BigInt(size).toString() + (decimals > 0 ? `.${"0".repeat(decimals)}` : "");
}

export function exponential(size: number, decimals: number): string {
  return rounded((count) => size.toExponential(count), decimals).replace(/e([+-])(\d)$/, "e$10$2");
}

export function general(size: number, precision: number, keepsZeros = false): string {
  const digits = Math.max(precision, 1);
  const scientific = exponential(size, digits - 1);
  const exponent = Number(scientific.split("e")[1]);
  const written = exponent < -4 || exponent >= digits ? scientific : fixed(size, digits - 1 - exponent);
  return keepsZeros || !written.includes(".") ? written : written.replace(/\.?0*(e.*)?$/, "$1");
}

/** With its sign, and with MATLAB's names for what is not finite. */
export function signed(number: number, write: (size: number) => string): string {
  if (Number.isNaN(number)) return "NaN";
  return (number < 0 ? "-" : "") + (Number.isFinite(number) ? write(Math.abs(number)) : "Inf");
}

export const significant = (number: number, digits: number): string => signed(number, (size) => general(size, digits));

export function complexText([re, im]: readonly number[], write: (part: number) => string, gap = ""): string {
  return `${write(re)}${gap}${im < 0 ? "-" : "+"}${gap}${write(Math.abs(im))}i`;
}
