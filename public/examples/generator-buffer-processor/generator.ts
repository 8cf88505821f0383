import type { Atomic, AtomicContext } from "tickloom";

type State = { made: number };

/** Emits the jobs 1, 2, 3, …, after the gaps in its list, which repeats. */
export default ({ arg }: AtomicContext<{ gaps: number[] }>): Atomic<State> => ({
  initial: { made: 0 },
  timeAdvance: ({ made }) => arg.gaps[made % arg.gaps.length],
  output: ({ made }, emit) => emit("out", made + 1),
  internal: ({ made }) => ({ made: made + 1 }),
  external: (state) => state,
});
