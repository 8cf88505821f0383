/** Past these a model is refused, so that a slip such as a count of a billion ends in a message. */
export const LIMITS = {
  /** Subsystems inside one another. */
  nesting: 200,
  /** All blocks, each copy counted. */
  blocks: 1_000_000,
  /** Ports of one kind on one block. */
  ports: 10_000,
  /** Elements of a vector signal. */
  width: 10_000,
  /** Unknowns of one algebraic loop. */
  loopUnknowns: 500,
  /** Brackets and signs inside one another, in an expression or a value. */
  valueDepth: 100,
  /** Elements of a list that an expression makes. */
  listLength: 100_000,
  /** Runs in one sweep. */
  runs: 1_000_000,
} as const;
