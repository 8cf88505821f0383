import { readFileSync } from "node:fs";
import type { Plugin } from "vite";

/** Puts a declaration file beside the code that it describes. */
export function shippedTypes(path: string, fileName: string): Plugin {
  return {
    name: "shipped-types",
    generateBundle() {
      this.emitFile({ type: "asset", fileName, source: readFileSync(path) });
    },
  };
}
