import type { Atomic, AtomicContext } from "tickloom";

type State = {
  /** The first is being served. */
  jobs: number[];
  served: number;
  /** Seconds until the first job leaves. */
  left: number;
};

/** A first-in, first-out stage that keeps its n-th job for the n-th delay in its list, which repeats. */
export default ({ arg, log }: AtomicContext<{ delays: number[] }>): Atomic<State> => {
  const delayAfter = (served: number) => arg.delays[served % arg.delays.length];

  return {
    initial: { jobs: [], served: 0, left: Infinity },
    timeAdvance: ({ left }) => left,
    output: ({ jobs }, emit) => emit("out", jobs[0]),

    internal({ jobs: [, ...jobs], served }) {
      log("jobs held", jobs.length);
      return { jobs, served: served + 1, left: jobs.length > 0 ? delayAfter(served + 1) : Infinity };
    },

    external({ jobs, served, left }, elapsed, _port, job: number) {
      log("jobs held", jobs.length + 1);
      // A job that is being served keeps its time of leaving.
      return { jobs: [...jobs, job], served, left: jobs.length > 0 ? left - elapsed : delayAfter(served) };
    },
  };
};
