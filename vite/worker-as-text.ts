import { build, type Plugin, type Rolldown } from "vite";
import { FOLDABLE_CONSTANTS } from "./whole-workers.ts";

/** Serves a worker as one string. The sandbox may load nothing, so it must be handed all of its code. */
export function workerAsText(name: string, entry: string): Plugin {
  const resolvedId = `\0virtual:${name}`;
  return {
    name: `${name}-as-text`,
    resolveId: (id) => (id === `virtual:${name}` ? resolvedId : undefined),
    async load(id) {
      if (id !== resolvedId) return undefined;
      const [{ output }] = (await build({
        configFile: false,
        publicDir: false,
        logLevel: "warn",
        build: {
          write: false,
          lib: { entry, formats: ["iife"], name: "worker" },
          rolldownOptions: { output: FOLDABLE_CONSTANTS },
        },
      })) as Rolldown.RolldownOutput[];
      const [{ code, moduleIds }] = output;
      for (const file of moduleIds) if (!/node_modules|\0/.test(file)) this.addWatchFile(file);
      return `export default ${JSON.stringify(code)};`;
    },
  };
}
