import type { VectorReader } from "./signal";
import type { Outlook } from "./watch";

/** An output or a log that a model has found by its global name. */
export type NamedSignal =
  /** An event output or a log: each value, of any type, arrives on the port. A log may be made late, or never. */
  | { kind: "sent"; exists: () => boolean }
  /** The port gets an input whenever the signal may have jumped. `outlook` is there if it is smooth. */
  | { kind: "read"; width: number; read: VectorReader; outlook: Outlook | undefined };

/**
 * Couples what has that name to one of the caller's input ports, while the caller initializes. The names are
 * "plant/tank.out" for an output and "cpu/error" for a log. Throws a `SimulationError` if there is none.
 */
export type SignalFinder = (name: string, port: number) => NamedSignal;
