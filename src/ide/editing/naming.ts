import type { Outline } from "../../compile/outline";

/** The ids of a diagram's blocks, and those of their copies. */
export function idsTakenIn({ blocks }: Outline): string[] {
  return blocks.flatMap(({ block: { id }, params: { count } }) => [
    id,
    ...Array.from({ length: Number(count ?? 0) }, (_, index) => `${id}${index + 1}`),
  ]);
}

/** Why the block `id` cannot be given this name, if it cannot. */
export function objectionToName(outline: Outline, id: string, name: string): string | undefined {
  if (name === "") return "A block needs a name.";
  const others = { ...outline, blocks: outline.blocks.filter(({ block }) => block.id !== id) };
  return idsTakenIn(others).includes(name) ? `There is already a block "${name}".` : undefined;
}
