function nonNegative(value: number, what: string): number {
  if (typeof value === "number" && value >= 0) return value;
  throw new RangeError(`${what} is ${String(value)}, but must be a number, 0 or more.`);
}

/** Random draws. Like `Math.random`, they come from the stream of the block whose code is running. */
export const random = {
  /** Uniform in [low, high). */
  uniform(low = 0, high = 1): number {
    return low + nonNegative(high - low, "The width of a uniform range") * Math.random();
  },

  /** Normal, with this mean and standard deviation. */
  normal(mean = 0, deviation = 1): number {
    // Box and Muller. The second value is not kept, or one block's draw could reach another.
    const radius = Math.sqrt(-2 * Math.log(1 - Math.random()));
    return mean + nonNegative(deviation, "A standard deviation") * radius * Math.cos(2 * Math.PI * Math.random());
  },

  /** Exponential, with this mean (which is one over the rate). */
  exponential(mean = 1): number {
    return nonNegative(mean, "The mean of an exponential draw") * -Math.log(1 - Math.random());
  },
};
