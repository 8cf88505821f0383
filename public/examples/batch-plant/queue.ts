import type { Atomic, AtomicContext } from "tickloom";

type State = { orders: { waited: number }[]; hasChanged: boolean };

// First in, first out. It tells its length after each change, and logs how long each order has waited.
export default ({ log }: AtomicContext): Atomic<State> => ({
  initial: { orders: [], hasChanged: false },
  timeAdvance: ({ hasChanged }) => (hasChanged ? 0 : Infinity),
  output: ({ orders }, emit) => emit("length", orders.length),
  internal: ({ orders }) => ({ orders, hasChanged: false }),
  external({ orders }, elapsed, port) {
    const older = orders.map(({ waited }) => ({ waited: waited + elapsed }));
    if (port === "put") return { orders: [...older, { waited: 0 }], hasChanged: true };
    log("wait", older[0].waited);
    return { orders: older.slice(1), hasChanged: true };
  },
});
