import { type Node, parse, type Property } from "acorn";
import { recursive } from "acorn-walk";
import type { Plugin } from "vite";

/** The members of a block's definition, a companion or a protocol that only a run calls. */
const FOR_RUNS = new Set(["create", "observe"]);
const REFUSAL = '() => { throw new Error("The page runs no model."); }';

/** Keeps the simulator out of the page, which needs the blocks' definitions but never makes their atomic models. */
export function withoutAtomics(): Plugin {
  return {
    name: "without-atomics",
    apply: "build",
    enforce: "post",
    transform(code, id) {
      if (id.includes("/src/sim/")) return { code, moduleSideEffects: false };
      if (!id.includes("/src/blocks/")) return undefined;
      const found: [Node, string][] = [];
      recursive(parse(code, { ecmaVersion: "latest", sourceType: "module" }), undefined, {
        Property(property, state, visit) {
          const { key, value } = property as Property;
          if (key.type === "Identifier" && FOR_RUNS.has(key.name)) found.push([property, key.name]);
          else visit(value, state);
        },
      });
      return found.reduceRight(
        (rest, [{ start, end }, name]) => `${rest.slice(0, start)}${name}: ${REFUSAL}${rest.slice(end)}`,
        code,
      );
    },
  };
}
