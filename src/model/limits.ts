/**
 * Past these a model is refused, so that a slip such as a count of a billion ends in a message. None may be lowered.
 * docs/limits.md states them.
 */
export const LIMITS = {
  /** Of a model in the IDE, with its files and unpacked; and of a Simulink diagram with its code. */
  megabytes: 64,
  /** In a model's folder or archive. */
  files: 5000,
  /** Of a file that is read from a disk. V8 has no text of over 536 million characters. */
  megabytesOnDisk: 536,
  /** Characters of a share link. Firefox opens none that is longer. */
  linkLength: 1_000_000,
  /** Subsystems inside one another. */
  nesting: 200,
  /** All blocks, each copy counted. */
  blocks: 1_000_000,
  /** All wires, each copy counted; and all the ways that events take through subsystems' borders. */
  wires: 20_000_000,
  /** Ports of one kind on one block. */
  ports: 10_000,
  /** The ports of all blocks. */
  allPorts: 10_000_000,
  /** Of one network. */
  nodes: 10_000,
  /** Elements of a vector signal. */
  width: 10_000,
  /** The elements of all outputs that equations give. */
  allElements: 5_000_000,
  /** Unknowns of one algebraic loop. */
  loopUnknowns: 500,
  /** Numbers, names and signs in an expression. */
  tokens: 5000,
  /** Brackets and signs inside one another, in an expression or a value. */
  valueDepth: 100,
  /** Elements of a list that `zeros`, `ones` or `range` makes. */
  listLength: 100_000,
  /** All the numbers and lists in an expression's result. */
  valueSize: 10_000_000,
  /** Rows or columns for a design in an expression. The page evaluates it at each edit, in time by the cube of its size. */
  designSide: 30,
  /** Runs in one sweep. */
  runs: 1_000_000,
} as const;

/** For the folder or archive that a Simulink diagram comes in, most of which is never read. */
export const AROUND_A_DIAGRAM = { megabytes: 500, files: 50_000 };
