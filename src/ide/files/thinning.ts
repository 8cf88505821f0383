export const MOST_VERSIONS = 40;
const ALWAYS_KEPT = 5;

/** Of the times of a model's versions, oldest first, those to keep: the older they are, the further apart. */
export function thinned(times: readonly number[], now: number): number[] {
  for (let spacing = 1 / 8; ; spacing *= 1.5) {
    const kept: number[] = [];
    for (const [index, time] of times.entries()) {
      const gap = time - (kept.at(-1) ?? -Infinity);
      // A clock that has been set back makes ages negative.
      if (index >= times.length - ALWAYS_KEPT || gap >= spacing * Math.max(now - time, 1)) kept.push(time);
    }
    if (kept.length <= MOST_VERSIONS) return kept;
  }
}
