const TIME_UNITS = [
  ["s", 0],
  ["ms", -3],
  ["µs", -6],
  ["ns", -9],
  ["ps", -12],
] as const;

/** A number without the noise of its last bits: 0.006, never 0.006000000001. */
export function formatNumber(value: number, digits = 6): string {
  if (!Number.isFinite(value)) return String(value).replace("Infinity", "∞");
  const rounded = Number(value.toPrecision(digits));
  const size = Math.abs(rounded);
  return size >= 1e7 || (size > 0 && size < 1e-4) ? rounded.toExponential().replace("e+", "e") : String(rounded);
}

/** A duration in the unit that suits it: `6 ms`. */
export function formatDuration(seconds: number, digits = 6): string {
  const size = Number(Math.abs(seconds).toPrecision(digits));
  const [unit, exponent] = TIME_UNITS.find(([, power]) => size >= Number(`1e${power}`)) ?? TIME_UNITS[0];
  return `${formatNumber(seconds * Number(`1e${-exponent}`), digits)} ${unit}`;
}

/** A measured duration, for a table or a sentence. `missing` stands for one that is not known. */
export function formatMeasured(seconds = NaN, missing = "–"): string {
  if (Number.isNaN(seconds)) return missing;
  return seconds === Infinity ? "∞" : formatDuration(seconds, 4);
}

/** A moment of a run, to the tick: `0.012 s`. */
export function formatTime(seconds: number): string {
  return `${seconds > 0 && seconds < 1e-6 ? seconds.toFixed(12).replace(/0+$/, "") : seconds} s`;
}

/** The seconds in a text such as `6 ms`, if that is what it is. */
export function parseDuration(text: string): number | undefined {
  const match = /^\s*([-+]?(?:\d+\.?\d*|\.\d+))\s*([mµμunp]?s)\s*$/.exec(text);
  const unit = match && TIME_UNITS.find(([name]) => name === match[2].replace(/[uμ]/, "µ"));
  return unit ? Number(`${match[1]}e${unit[1]}`) : undefined;
}
