import { build, type InlineConfig, type Plugin, type Rolldown } from "vite";

/**
 * For a bundle that simulates. The host folds a top-level `const` into the code that uses it, but must look up a `var`,
 * or what another file exports, at each use.
 */
export const FOLDABLE_CONSTANTS = { topLevelVar: false, codeSplitting: false } as const;

const packageOf = (id: string) => /.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(id)?.[1];

/** Builds each of these entries as one file that shares nothing, for the reason above. */
export function wholeWorkers(entries: Record<string, string>, ssr: InlineConfig["ssr"]): Plugin {
  return {
    name: "whole-workers",
    async generateBundle(_options, bundle) {
      const licensed = new Set(
        Object.values(bundle).flatMap((file) => (file.type === "chunk" ? file.moduleIds.map(packageOf) : [])),
      );
      for (const [fileName, entry] of Object.entries(entries)) {
        const { output } = (await build({
          configFile: false,
          publicDir: false,
          logLevel: "warn",
          ssr,
          build: { write: false, ssr: entry, target: "node20", rolldownOptions: { output: FOLDABLE_CONSTANTS } },
        })) as Rolldown.RolldownOutput;
        const unlisted = output[0].moduleIds.map(packageOf).find((name) => name && !licensed.has(name));
        if (unlisted) this.error(`Only ${fileName} uses ${unlisted}, so the list of licences would leave it out.`);
        this.emitFile({ type: "asset", fileName, source: output[0].code });
      }
    },
  };
}
