import { build, type Plugin, type Rolldown } from "vite";

const ID = "virtual:simulation-worker";
const RESOLVED_ID = `\0${ID}`;

/** Serves the simulation worker as one string. The sandbox may load nothing, so it must be handed all of its code. */
export function workerAsText(entry: string): Plugin {
  return {
    name: "worker-as-text",
    resolveId: (id) => (id === ID ? RESOLVED_ID : undefined),
    async load(id) {
      if (id !== RESOLVED_ID) return undefined;
      const [{ output }] = (await build({
        configFile: false,
        publicDir: false,
        logLevel: "warn",
        build: { write: false, lib: { entry, formats: ["iife"], name: "worker" } },
      })) as Rolldown.RolldownOutput[];
      const [{ code, moduleIds }] = output;
      for (const file of moduleIds) if (!/node_modules|\0/.test(file)) this.addWatchFile(file);
      return `export default ${JSON.stringify(code)};`;
    },
  };
}
