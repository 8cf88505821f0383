import { defineConfig } from "vite";
import { shippedTypes } from "./vite/shipped-types.ts";

// The command line, the API and their workers, with every library bundled in, so that the package has no dependencies.
export default defineConfig({
  publicDir: false,
  plugins: [shippedTypes("src/cli/api/tickloom.d.ts", "api.d.ts")],
  // The UMD build of jsonc-parser loads its parts by a `require` that a bundler cannot follow.
  ssr: { noExternal: true, resolve: { mainFields: ["module", "main"] } },
  build: {
    ssr: true,
    target: "node20",
    outDir: "dist/cli",
    license: { fileName: "third-party-licences.md" },
    rolldownOptions: {
      input: {
        api: "src/cli/api/index.ts",
        tickloom: "src/cli/tickloom.ts",
        worker: "src/cli/worker.ts",
        "sweep-worker": "src/cli/sweep/worker.ts",
        "import-worker": "src/cli/import-worker.ts",
      },
      output: { chunkFileNames: "[name].js" },
    },
  },
});
