/** In watts, which is −100.5 dBm. */
const NOISE = 8.9e-14;

/** TrueTime's fit, from the highest power down. It is visibly off near 0 and above 10, and its results depend on that. */
const TAIL_FIT = [
  -7.68752641000273e-6, 0.000296583930755564, -0.00465568357346315, 0.0382996005645967, -0.17800427895166,
  0.478799208304118, -1.33239150909366, -0.850535634159434,
];

/** About the normal tail Q(√x). */
function tail(x: number): number {
  return x > 20 ? 0 : Math.exp(TAIL_FIT.reduce((sum, coefficient) => sum * x + coefficient));
}

/** The chance that no more than the share `tolerated` of a frame's bits are wrong, under BPSK. Levels are in watts. */
export function decodingChance(level: number, interference: number, bits: number, tolerated: number): number {
  const errorRate = tail((2 * level) / (NOISE + interference));
  if (errorRate === 0 || bits === 0) return 1;
  const margin = tolerated - errorRate;
  const beyond = tail((bits * margin * margin) / (errorRate * (1 - errorRate)));
  return margin > 0 ? 1 - beyond : beyond;
}
