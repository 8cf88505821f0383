import { type Atomic, type AtomicContext, random } from "tickloom";

type State = { number: number; gap: number };

// Orders come at random, the first at once.
export default ({ arg }: AtomicContext<{ meanGap: number }>): Atomic<State> => ({
  initial: { number: 1, gap: 0 },
  timeAdvance: ({ gap }) => gap,
  output: ({ number }, emit) => emit("out", number),
  internal: ({ number }) => ({ number: number + 1, gap: random.exponential(arg.meanGap) }),
  external: (state) => state,
});
