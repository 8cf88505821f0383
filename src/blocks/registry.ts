import type { BlockDefinition } from "./define";

const files = import.meta.glob<BlockDefinition>("./library/*.ts", { eager: true, import: "default" });

/** Every file in `library/` is a block, by its type. */
export const BLOCKS: ReadonlyMap<string, BlockDefinition> = new Map(
  Object.values(files).map((definition) => [definition.type, definition]),
);
